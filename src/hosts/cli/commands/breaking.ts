import { MARKETPLACE, PLUGIN_MANIFEST } from '../../../formats/index.js';
import type { Project } from '../../../project/index.js';
import { isSameVersion, versionOf } from '../../../refactor/index.js';
import { breakingJson, breakingMarkdown, type JudgedModule, prettyBreaking } from '../../../report/index.js';
import { admitsBreaking, compareSurfaces, type ModuleChanges, surfacesOf } from '../../../surface/index.js';
import { stringAt } from '../../../syntax/index.js';
import { ExitCode, listOf, UserError } from '../../../util/index.js';
import { type SinceRelease, sinceRelease } from '../../since-release.js';
import { displayFor, say, show, writeResult } from '../output.js';
import { noModuleFound, openWorkspace, type WorkspaceFlags } from '../workspace.js';

export interface BreakingFlags extends WorkspaceFlags {
  readonly base?: string;
  readonly verbose?: boolean;
  readonly format: 'pretty' | 'json' | 'markdown';
}

/** Each is a file and a key in it. */
const REPOSITORY_VERSIONS = [
  ['package.json', 'version'],
  ['pyproject.toml', 'project', 'version'],
  [PLUGIN_MANIFEST, 'version'],
  [MARKETPLACE, 'version'],
  [MARKETPLACE, 'metadata', 'version'],
];

export async function runBreaking(given: readonly string[], flags: BreakingFlags): Promise<ExitCode> {
  const { root, config, paths } = await openWorkspace(flags, given);
  const since = sinceRelease(root, config, flags.base);
  if (!since)
    throw new UserError(
      `${root} has no version tag, such as v1.0.0, to compare with.`,
      'Name a commit with --base, or run `git fetch --tags`.',
    );
  const { base, project, ref } = since;
  const isChosen = (state: Project, folder: string | undefined): boolean =>
    paths.length === 0 || state.modulesAt(paths).some((module) => module.root === folder);
  const compared = compareSurfaces(since).filter(
    (each) => isChosen(project, each.root) || isChosen(base, each.baseRoot),
  );
  if (compared.length === 0 && project.modules.length === 0) throw noModuleFound(root);
  if (compared.length === 0)
    throw new UserError(
      `${given.join(', ') || root} holds no module's source.`,
      'To see what an upgrade does to an application, stage it and run `bmad-lint --staged`.',
    );
  const unreadableIn = (state: Project, side: 'root' | 'baseRoot'): string[] =>
    surfacesOf(state).flatMap((surface) =>
      compared.some((each) => each[side] === surface.root) ? surface.unreadable : [],
    );
  const [broken, brokenBefore] = [unreadableIn(project, 'root'), unreadableIn(base, 'baseRoot')];
  const newlyBroken = broken.filter((file) => !brokenBefore.includes(file));
  if (newlyBroken.length > 0)
    throw new UserError(
      `Cannot compare ${listOf(newlyBroken)}, which cannot be parsed.`,
      'Run `bmad-lint` to see why.',
    );
  for (const file of brokenBefore) say(`Warning: ${file} does not parse in ${ref}, so it is not compared.`);

  const modules = compared.map((changes) => judged(changes, since));
  const report = { base: ref, modules };
  if (flags.format === 'pretty') show(prettyBreaking(report, displayFor(flags)));
  else writeResult(flags.format === 'json' ? breakingJson(report) : breakingMarkdown(report));
  return modules.every(({ admitted }) => admitted) ? ExitCode.ok : ExitCode.findings;
}

function judged(changes: ModuleChanges, { base, project, version }: SinceRelease): JudgedModule {
  const versionIn = (state: Project, root: string | undefined) => {
    const module = state.modules.find((each) => each.root === root);
    return module && versionOf(state, module);
  };
  const earlier = versionIn(base, changes.baseRoot);
  const from = earlier?.text ?? version;
  // A module that gives no version, or is gone, has that of its repository: the one that was equal to it.
  const textIn = ({ documents }: Project, [file = '', ...path]: readonly string[]) =>
    stringAt(documents.get(file)?.data, ...path);
  const shared = REPOSITORY_VERSIONS.find(
    (place) => from !== undefined && isSameVersion(textIn(base, place) ?? '', from),
  );
  const to = versionIn(project, changes.root)?.text ?? (shared && textIn(project, shared));
  return { ...changes, from, to, admitted: changes.bump !== 'major' || admitsBreaking(from, to) };
}
