import { BMOD_FILE } from '../../formats/bmod/index.js';
import {
  MODULE_FILE,
  MODULE_STARTERS,
  type Module,
  type NewModule,
  OFFICIAL_MODULES,
  pluginRootOf,
  RESERVED_CODES,
  readmeText,
} from '../../formats/index.js';
import type { Project } from '../../project/index.js';
import { stringAt } from '../../syntax/index.js';
import { folderOf, isWithin, joinPath, oneLine, titleOf, UserError } from '../../util/index.js';
import { createWorkflow } from '../create/component.js';
import { addingTo } from '../create/module.js';
import { createFile } from '../editing/checked.js';
import { codeOf, gains } from '../effect/declare.js';
import { NOT_BLANK } from '../fields.js';
import { parseSelector } from '../find-targets.js';
import { refuseTakenPath, slugOf } from '../names.js';
import { defineOperation } from '../operation.js';
import { projectPath } from '../project-path.js';
import { versionOf } from '../versions.js';
import { ADDITION, newName } from './add.js';

/** The code starts the names of skills, and stands without quotes in YAML and TOML. */
const CODE = /^(?=.{1,32}$)(?!(?:true|false|null)$)[a-z][a-z\d]*(?:-[a-z\d]+)*$/;
const BMAD_7_CODES = ['bmad', 'core-tools', 'method', 'modules'];

export const newModule = defineOperation({
  ...ADDITION,
  op: 'new',
  description:
    'Starts a module, with its manifest, its lists, a README and a first skill. The layout is skills for BMAD 6, or bmod for BMAD 7.',
  examples: [{ target: 'module:camp', name: 'Camping', description: 'Plans nights in a tent.', skill: 'camp-pitch' }],
  fields: {
    name: NOT_BLANK,
    description: NOT_BLANK,
    author: NOT_BLANK,
    skill: { ...NOT_BLANK, description: 'The name of its first skill.' },
    layout: { enum: ['skills', 'bmod'] },
    folder: { ...NOT_BLANK, description: 'The folder for its skills.' },
    source: {
      description: 'Where BMAD 7 looks for updates.',
      type: 'string',
      pattern: '^(?:github:[^/\\s]+/\\S+|https://\\S+|file:.+|plugin:\\S+)$',
      title: 'a source such as github:OWNER/REPOSITORY',
    },
  },
  run(operation, { draft }) {
    const { project } = draft;
    const code = newName(operation);
    if ((parseSelector(operation.target).kind ?? 'module') !== 'module')
      throw new UserError(`\`new\` starts a module, and ${operation.target} is not one.`, 'Use `add`.');
    checkCode(code);
    const holder = project.modules.find(
      (each) => each.name.toLowerCase() === code && (each.manifest || each.installed),
    );
    if (holder)
      throw new UserError(`The code ${code} is taken by the module in ${holder.root || '.'}.`, 'Choose another code.');
    // A module beside one of BMAD 7 is in that format too. They share one folder, one version and one source.
    const record = project.modules.find((each) => each.layout === 'bmod' && !each.installed && each.root !== '');
    const { layout = record ? 'bmod' : 'skills', skill = `${code}-start` } = operation;
    const peer = layout === 'bmod' ? record : undefined;
    const folder =
      operation.folder === undefined ? usualFolder(project, code, layout, peer) : projectPath(operation.folder);
    const name = oneLine(operation.name ?? titleOf(code));
    const planned: NewModule = {
      code,
      name,
      description: oneLine(operation.description ?? `The skills of ${name}.`),
      author: operation.author && oneLine(operation.author),
      version: (peer && versionOf(project, peer)?.text) ?? '0.1.0',
      folder,
      source:
        stringAt(project.documents.get(peer?.manifest ?? '')?.data, 'bmod', 'update_source') ??
        (operation.source === undefined ? `file:${folder || '.'}` : sourceAt(operation.source, folder)),
    };
    const starter = MODULE_STARTERS[layout];
    const root = starter.rootOf(planned);
    refuseOccupied(project, root);
    for (const [path, text] of Object.entries(starter.files(planned))) createFile(draft, path, text);
    const module = draft.project.modules.find((each) => each.root === root && each.name === code);
    if (!module)
      throw new UserError(
        `A module in ${root} would not be found, as that place is ignored.`,
        'Choose another `folder`.',
      );
    const first = {
      description: `Gets the user started with ${name}. Use when they ask what ${name} can do.`,
      content: FIRST_TEXT,
    };
    const added = addingTo(draft, module, (home) =>
      createWorkflow(draft, home, true, skill, { ...first, prefix: false }),
    );
    const top = layout === 'skills' ? pluginRootOf(project, module) : folderOf(folder);
    const readme = [top, root].map((each) => joinPath(each, 'README.md')).find((path) => !hasReadme(project, path));
    if (readme) createFile(draft, readme, readmeText(planned, starter.howToInstall(planned, top)));
    const notes = [
      `Its first skill is ${added.file}. \`bmad-lint add\` makes more skills, and agents, steps and settings.`,
      ...added.notes,
      ...(layout === 'bmod' && !operation.source && !peer
        ? [`Before you publish it, set update_source in ${module.manifest} and source in each skill's bmod.toml.`]
        : []),
    ];
    const effects = [codeOf(code), { kind: 'skill', name: added.name, module: code } as const].flatMap((part) =>
      gains(project, part),
    );
    return [{ label: `module:${code}`, name: code, module, description: 'added', notes, effects }];
  },
});

const FIRST_TEXT = '## On Activation\n\nAsk what the user wants to do, and help them with it.';

/** Refuses a code under which BMAD could not install the module. */
export function checkCode(code: string): void {
  if (!CODE.test(code))
    throw new UserError(
      `${JSON.stringify(code)} cannot be a module's code.`,
      `Use up to 32 lower-case letters, digits and hyphens, and start with a letter${CODE.test(slugOf(code)) ? `, as in ${slugOf(code)}` : ''}.`,
    );
  if ([...RESERVED_CODES, ...BMAD_7_CODES, ...OFFICIAL_MODULES.map((each) => each.code)].includes(code))
    throw new UserError(`BMAD uses the code ${code} itself.`, 'Choose another code.');
}

/**
 * Given a local folder, BMAD 6's installer takes every module's agents from the first `module.yaml` that it finds
 * there. So a module beside others gets a folder that is installed by itself.
 */
function usualFolder({ modules, files }: Project, code: string, layout: string, peer: Module | undefined): string {
  if (peer) return folderOf(peer.root);
  if (modules.length === 0 && !files.exists('skills')) return 'skills';
  const sibling = modules.find(({ name, root, installed }) => !installed && root.endsWith(`/${name}`));
  const home = joinPath(sibling?.manifest && layout === 'skills' ? folderOf(sibling.root) : '', code);
  return layout === 'skills' ? home : joinPath(home, 'skills');
}

/** Updates are fetched from the folder that holds the record, so a source that names only a repository gets that. */
function sourceAt(source: string, folder: string): string {
  return /^github:[^/]+\/[^/]+$/.test(source) && folder !== '' ? `${source}/${folder}` : source;
}

function refuseOccupied(project: Project, root: string): void {
  const holder = project.modules.find((each) => isWithin(each.root, root));
  if (holder) throw new UserError(`${root || 'The root'} holds the module ${holder.name}.`, 'Choose another `folder`.');
  if (root !== '' && !project.files.isFolder(root)) refuseTakenPath(project, root);
  const taken = [MODULE_FILE, BMOD_FILE].map((name) => joinPath(root, name)).find((file) => project.files.exists(file));
  if (taken) throw new UserError(`${taken} already exists.`, 'Choose another `folder`.');
}

function hasReadme({ files }: Project, path: string): boolean {
  return files.children(folderOf(path)).some((each) => each.toLowerCase() === path.toLowerCase());
}
