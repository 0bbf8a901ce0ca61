import {
  type Document,
  entriesAt,
  escapeXml,
  innerSpan,
  insertAt,
  itemsAt,
  leadOf,
  lineStart,
  nodeAt,
  removeLines,
  scanTags,
  stringAt,
  unescapeXml,
  yamlText,
} from '../../syntax/index.js';
import { baseName, folderOf, joinPath, relativePath } from '../../util/index.js';
import type { TextPlace } from '../agent-fields.js';
import { PERSONA_FIELDS } from '../agent-profile.js';
import type { AgentEditing, Editing, ReadData, ValueChange } from '../editing.js';
import {
  type MenuItem,
  type NewAgent,
  type NewComponent,
  type NewFiles,
  pathOnceInstalled,
  peersOf,
} from '../new-component.js';
import { blocks, frontmatter, markdownWorkflow, WAIT_FOR_CHOICE } from '../new-text.js';
import { MANIFEST_QUESTIONS } from '../skills/questions.js';
import { findElement } from './agent.js';
import { versionPlaces } from './version.js';
/** The installers of BMAD 6.1 and 6.2 know a skill by this file. */
export const SKILL_MANIFEST = 'bmad-skill-manifest.yaml';

const EXEC_HANDLER = 'For an item with exec, read that file in full and follow it, or invoke the skill that it names.';

export const CLASSIC_EDITING: Editing = {
  takes: ['agent', 'workflow', 'skill'],
  agentForm({ agents, installed }) {
    if (agents.filter(({ skill }) => skill).length * 2 > agents.length) return 'skill';
    return installed ? 'compiled' : 'yaml';
  },
  workflowShape: 'folder',
  workflowEnding: '/workflow.md',
  workflowFiles(workflow) {
    const { project, module } = workflow;
    const settings = pathOnceInstalled(project, module, joinPath(module.root, 'config.yaml'));
    const setUp = `Load the settings from \`{project-root}/${settings}\`.`;
    return markdownWorkflow(workflow, { isNamed: true, nextKey: 'nextStepFile', setUp });
  },
  registrations: sharedManifestEntry,
  manifestEntry,
  questions: MANIFEST_QUESTIONS,
  versionPlaces,
  beforeCode: /(?:^|[^\w-])(?:[_.]?bmad|\{_?bmad(?:_folder)?\})\/$/,
  isFixedCode: (code) => code === 'core' || code === 'bmad-core',
  codeFolders: (code) => [code, `.${code}`],
  commands(kind, name, code) {
    const lead = kind === 'agent' ? 'bmad-agent' : 'bmad';
    const full = `${lead}-${code}-${name}`;
    return [code === 'core' ? `${lead}-${name}` : full, full, `bmad:${code}:${kind}s:${name}`];
  },
};

export const YAML_AGENT_EDITING: AgentEditing = {
  ending: '.agent.yaml',
  files: classicAgent,
  addToMenu: ({ path }, item) => [{ file: path, path: ['agent', 'menu'], value: classicItem(item), append: true }],
  menuPath: ['agent', 'menu'],
  placesOf: (field, { path }) => [
    { file: path, path: ['agent', PERSONA_FIELDS.includes(field) ? 'persona' : 'metadata', field] },
  ],
};

export const COMPILED_AGENT_EDITING: AgentEditing = {
  ending: '.md',
  files: compiledAgent,
  addToMenu(document, item) {
    const { text } = document;
    const menu = findElement(document, 'menu');
    const last = menu && scanTags(text, 'item', menu.content).at(-1);
    if (!last) return [];
    const edits = [insertAt(last.start, `${compiledItem(item)}\n${leadOf(text, last.start)}`)];
    // The compiler writes handlers only for the kinds of menu item that the agent had, so this one may be missing.
    const handlers = findElement(document, 'handlers');
    if (handlers && !text.includes('<handler type="exec"'))
      edits.push(insertAt(handlers.content.start, `\n      <handler type="exec">${EXEC_HANDLER}</handler>`));
    return edits;
  },
  placesOf: (field, main) => placesInCompiled(main, PERSONA_FIELDS.includes(field) ? 'persona' : 'metadata', field),
};

/** In the XML, a key of the persona is an element, and one of the metadata an attribute of `<agent>`. */
export function placesInCompiled(
  { path: file, text }: Document,
  group: 'persona' | 'metadata',
  key: string,
): TextPlace[] {
  const [tag] = scanTags(text, group === 'persona' ? group : 'agent');
  if (!tag) return [];
  const inside = innerSpan(text, tag);
  const [element] = group === 'persona' ? scanTags(text, key, inside) : [];
  const span = group === 'persona' ? element && innerSpan(text, element) : tag.attributes.get(key);
  const edit: TextPlace['edit'] = (value) => {
    const written = escapeXml([value ?? ''].flat().join(' '));
    if (!span && group === 'metadata') return insertAt(tag.end - 1, ` ${key}="${written}"`);
    if (!span)
      return insertAt(lineStart(text, inside.end), `${leadOf(text, inside.end)}  <${key}>${written}</${key}>\n`);
    if (value !== undefined) return { start: span.start, end: span.end, text: written };
    return element
      ? removeLines(text, span)
      : { start: text.lastIndexOf(` ${key}`, span.start), end: span.end + 1, text: '' };
  };
  return [{ file, value: span && unescapeXml(text.slice(span.start, span.end)), edit }];
}

/** Adds a component to the manifest, in the style of its last entry: a name, a path, or a map with either. */
export function manifestEntry({ module, kind, name, file, description }: NewComponent, read: ReadData): ValueChange[] {
  const list = nodeAt(read(module.manifest), `${kind}s`);
  if (!list || module.manifest === undefined) return [];
  const pathLike = (model: string): string => {
    const path = relativePath(module.root, kind === 'workflow' && !/\.\w+$/.test(model) ? folderOf(file) : file);
    return `${model.startsWith('./') ? './' : ''}${path}${model.endsWith('/') ? '/' : ''}`;
  };
  const last = itemsAt(list).at(-1);
  const written = stringAt(last) ?? '';
  const known: Record<string, string | undefined> = { name, id: name, description };
  const fields = entriesAt(last).flatMap(({ key, value }) => {
    const text = key === 'path' || key === 'file' ? pathLike(stringAt(value) ?? '') : known[key];
    return text === undefined ? [] : [[key, text]];
  });
  const plain = written.includes('/') ? pathLike(written) : name;
  const value = fields.length > 0 ? Object.fromEntries(fields) : plain;
  return [{ file: module.manifest, path: [`${kind}s`], value, append: true }];
}

/** In BMAD 6.1 one manifest names the skill that each file beside it is installed as. */
function sharedManifestEntry(component: NewComponent, read: ReadData): ValueChange[] {
  const { kind, name, file } = component;
  const manifest = joinPath(folderOf(file), SKILL_MANIFEST);
  const model = peersOf(component)
    .map((peer) => nodeAt(read(manifest), baseName(peer.file)))
    .find(Boolean);
  const description = component.description ?? stringAt(model, 'description') ?? name;
  const value = { canonicalId: `bmad-${name}`, type: kind, description };
  return model ? [{ file: manifest, path: [baseName(file)], value }] : [];
}

function classicAgent({ project, module, file, title, persona, menu }: NewAgent): NewFiles {
  const { name, icon, ...character } = persona;
  // The schema of 6.0.4 requires this key and that of the alpha releases rejects it, so follow the other agents.
  const peers = module.agents.map((agent) => project.documents.get(agent.file)?.text ?? '');
  const hasSidecar = peers.length === 0 || peers.some((text) => /hasSidecar: false/.test(text)) ? false : undefined;
  const metadata = { id: pathOnceInstalled(project, module, file), name, title, icon, module: module.name, hasSidecar };
  const agent = { metadata, persona: character, menu: menu.map(classicItem) };
  return { [file]: blocks(yamlText({ agent }).replace(/\n(?= {2}(?:persona|menu):)/g, '\n\n')) };
}

function compiledAgent({ project, module, name, file, title, description, persona, menu }: NewAgent): NewFiles {
  const root = `{project-root}/${pathOnceInstalled(project, module, module.root)}`;
  const engine = `${folderOf(module.root)}/core/tasks/workflow.xml`;
  const byEngine = `For an item with workflow, load ${folderOf(root)}/core/tasks/workflow.xml and give it that file as workflow-config.`;
  const steps = [
    'Take on the persona below, and keep it until you are dismissed.',
    ...(project.files.isFile(`${module.root}/config.yaml`) ? [`Load ${root}/config.yaml and keep its values.`] : []),
    WAIT_FOR_CHOICE,
    `${EXEC_HANDLER} For an item with action, do what it says.`,
    ...(project.files.isFile(engine) ? [byEngine] : []),
  ];
  const { role, identity, communication_style } = persona;
  const character = { role, identity, communication_style, principles: persona.principles.join(' ') };
  const lines = [
    '```xml',
    `<agent id="${name}.agent.yaml" name="${escapeXml(persona.name)}" title="${escapeXml(title)}" icon="${escapeXml(persona.icon)}">`,
    '  <activation critical="MANDATORY">',
    ...steps.map((step, index) => `    <step n="${index + 1}">${escapeXml(step)}</step>`),
    '  </activation>',
    '  <persona>',
    ...Object.entries(character).map(([key, text]) => `    <${key}>${escapeXml(text)}</${key}>`),
    '  </persona>',
    '  <menu>',
    ...menu.map((item) => `    ${compiledItem(item)}`),
    ...(menu.some(({ code }) => code === 'DA')
      ? []
      : ['    <item cmd="DA or fuzzy match on dismiss agent">[DA] Dismiss Agent</item>']),
    '  </menu>',
    '</agent>',
    '```',
  ];
  return {
    [file]: blocks(
      frontmatter({ name, description }),
      'Become the agent below, and follow its activation steps.',
      lines.join('\n'),
    ),
  };
}

function classicItem({ code, trigger, description, runs }: MenuItem): Record<string, string> {
  return {
    trigger: `${code} or fuzzy match on ${trigger}`,
    ...handlerOf(runs),
    description: `[${code}] ${description}`,
  };
}

function handlerOf(runs: MenuItem['runs']): Record<string, string> {
  if (typeof runs === 'string') return { action: runs };
  if (runs.isSkill) return { exec: `skill:${runs.name}` };
  return { [/\.ya?ml$/.test(runs.file) ? 'workflow' : 'exec']: `{project-root}/${runs.installed}` };
}

function compiledItem(item: MenuItem): string {
  const { trigger, description = '', ...handler } = classicItem(item);
  const attributes = Object.entries(handler).map(([key, value]) => ` ${key}="${escapeXml(value)}"`);
  return `<item cmd="${trigger}"${attributes.join('')}>${escapeXml(description)}</item>`;
}
