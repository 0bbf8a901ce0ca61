import {
  type Declaration,
  type DeclaredPath,
  declarationsIn,
  folderDeclaredBy,
  isMarketplace,
  marketplaceOf,
  notFound,
  PATH_KEYS,
  PLUGIN_MANIFEST,
  pathsDeclaredIn,
  usesPluginRoot,
} from '../../src/formats/index.js';
import { defineModuleRule, type ModuleScope, type Problem, type Rule } from '../../src/lint/index.js';
import type { Project } from '../../src/project/index.js';
import {
  contentSpan,
  type DataNode,
  type Document,
  entryOf,
  itemsAt,
  nodeAt,
  stringAt,
  toPlain,
} from '../../src/syntax/index.js';
import { folderOf, joinPath, leavesRoot } from '../../src/util/index.js';
import { documentsOf } from '../subjects.js';
import { PLAN_SKILL, pluginManifest } from './examples.js';
import { isReadByBmad, pluginFiles } from './subjects.js';

type Fault = Omit<Problem, 'file'>;
type Shape = readonly [words: string, fits: (node: DataNode) => boolean];

const isText = (node: DataNode): boolean => stringAt(node) !== undefined;
const isTexts = (node: DataNode): boolean => node.type === 'list' && node.items.every(isText);
const TEXT: Shape = ['text', isText];
const PERSON: Shape = ['an object with a name', (node) => !!stringAt(node, 'name')];
const PATHS: Shape = ['a path or a list of paths', (node) => isText(node) || isTexts(node)];
const PATHS_OR_OBJECT: Shape = ['a path, a list or an object', (node) => node.type !== 'scalar' || isText(node)];

const SHAPES: Readonly<Record<string, Shape>> = {
  version: TEXT,
  description: TEXT,
  author: PERSON,
  homepage: ['a URL', (node) => URL.canParse(stringAt(node) ?? '')],
  repository: TEXT,
  license: TEXT,
  keywords: ['a list of words', isTexts],
  dependencies: ['a list', (node) => node.type === 'list'],
  skills: PATHS,
  agents: PATHS,
  outputStyles: PATHS,
  commands: ['a path, a list of paths or an object', (node) => node.type === 'map' || PATHS[1](node)],
  hooks: PATHS_OR_OBJECT,
  mcpServers: PATHS_OR_OBJECT,
  lspServers: PATHS_OR_OBJECT,
};

export const badPluginManifest: Rule = defineModuleRule({
  id: 'PLG-001',
  name: 'bad-plugin-manifest',
  kind: 'validation',
  severity: 'error',
  summary: 'Claude Code refuses a `plugin.json`, a `hooks.json`, or a `marketplace.json` or one of its entries.',
  explanation:
    'One field of the wrong type stops the whole plugin from loading. A path must start with `./` and stay inside ' +
    'the plugin. `skills` takes folders and `agents` takes Markdown files. A path that does not exist is MOD-106. ' +
    "In the marketplace of a BMAD module this is a note, since BMAD's installer asks less of that file, and it " +
    'is not checked if it has no `owner`, without which Claude Code never read it.',
  examples: {
    shared: PLAN_SKILL,
    failing: pluginManifest({ author: 'Travel desk' }),
    passing: pluginManifest({ author: { name: 'Travel desk' } }),
  },
  subjects: pluginFiles,
  *check(document, scope) {
    const { path: file, data } = document;
    const isForBmad = isReadByBmad(scope, file);
    if (isForBmad && !nodeAt(data, 'owner')) return;
    const basis = isForBmad ? 'read-by-bmad' : undefined;
    for (const fault of fileFaults(document, scope)) yield { file, ...fault, basis };
    yield* hookFaults(document, scope);
  },
});

function* fileFaults(document: Document, { project, module }: ModuleScope): Iterable<Fault> {
  const { error } = document.parsed();
  // INS-001 reports the syntax of the list above a module.
  if (error && !error.pastLimit && document.path !== marketplaceOf(project, module))
    yield { span: error, message: `Invalid JSON: ${error.message}.`, subject: 'syntax' };
  if (error || !document.data) return;
  if (isMarketplace(document.path)) yield* listFaults(document.data);
  for (const plugin of declarationsIn(document)) {
    yield* nameFaults(plugin.node, 'plugin');
    for (const [key, shape] of Object.entries(SHAPES)) yield* shapeFaults(plugin.node, key, shape);
    for (const path of pathsDeclaredIn(plugin)) yield* pathFaults(project, plugin, path);
    if (isMarketplace(document.path)) yield* entryFaults(project, document, plugin);
  }
}

function* shapeFaults(owner: DataNode, key: string, [words, fits]: Shape): Iterable<Fault> {
  const entry = entryOf(owner, key);
  if (entry && !fits(entry.value)) yield { span: entry.keySpan, message: `Claude Code needs ${key} to be ${words}.` };
}

function* nameFaults(node: DataNode, kind: string): Iterable<Fault> {
  const name = stringAt(node, 'name');
  const span = nodeAt(node, 'name') ?? { start: node.start, end: node.start + 1 };
  if (!name) yield { span, message: `The ${kind} has no name, so Claude Code refuses it.` };
  else if (name.includes(' '))
    yield { span, message: `Claude Code refuses the name "${name}".`, hint: 'Write hyphens in place of its spaces.' };
}

function* listFaults(list: DataNode): Iterable<Fault> {
  yield* nameFaults(list, 'marketplace');
  for (const key of ['owner', 'plugins'].filter((each) => !nodeAt(list, each)))
    yield { message: `The marketplace has no ${key}, so Claude Code refuses it.` };
  yield* shapeFaults(list, 'owner', PERSON);
  yield* shapeFaults(list, 'plugins', ['a list', (node) => node.type === 'list']);
  const seen = new Set<string>();
  for (const plugin of itemsAt(list, 'plugins')) {
    const name = stringAt(plugin, 'name');
    if (name && seen.has(name)) yield { span: nodeAt(plugin, 'name'), message: `Two plugins are called ${name}.` };
    seen.add(name ?? '');
  }
}

/** What is wrong with the spelling of a path, wherever it leads. */
function spellingFault(node: DataNode, written: string): Fault | undefined {
  if (written.split('/').includes('..') || written.startsWith('/'))
    return { span: node, message: `Claude Code refuses ${written}, as a path that may lead out of its folder.` };
  if (written === '.' || written.startsWith('./') || node.type !== 'scalar') return undefined;
  const { start } = contentSpan(node);
  const fix = { description: 'Start it with ./', edits: [{ start, end: start, text: './' }] };
  return { span: node, message: `Claude Code refuses ${written}, because it does not start with ./`, fix };
}

function* pathFaults(project: Project, { file, root }: Declaration, path: DeclaredPath): Iterable<Fault> {
  const { key, node: span, written } = path;
  const { files } = project;
  // In an entry of a marketplace, a path may climb as long as it stays in the plugin.
  const staysInside = isMarketplace(file) && written.startsWith('./') && !leavesRoot(joinPath('', written));
  const misspelt = staysInside ? undefined : spellingFault(span, written);
  if (misspelt) yield misspelt;
  else if (key === 'agents' && !written.endsWith('.md')) {
    const hint = "List each agent's file, or leave the key out to load all of agents/.";
    yield { span, message: `Claude Code takes only Markdown files under agents, and refuses ${written}.`, hint };
  } else if (/^(?:hooks|mcpServers|lspServers)$/.test(key) && !/\.(?:json|mcpb|dxt)$/.test(written))
    yield { span, message: `Claude Code takes only JSON files under ${key}, and refuses ${written}.` };
  else if (root === undefined) return;
  else if (key === 'skills' && written.endsWith('.md') && files.isFile(joinPath(root, written)))
    yield { span, message: `${written} is a file, and skills takes folders.`, hint: `Write ${folderOf(written)}.` };
  else if (isAbsent(project, joinPath(root, written)) && files.exists(joinPath(folderDeclaredBy(file), written)))
    yield {
      span,
      message: `Claude Code looks for ${written} in the plugin's source, ${root}, which does not have it.`,
    };
}

function isAbsent(project: Project, path: string): boolean {
  return !project.files.exists(path) && notFound(project, path).status === 'missing';
}

function* entryFaults(project: Project, list: Document, { node: entry, root }: Declaration): Iterable<Fault> {
  const span = nodeAt(entry, 'source');
  const source = stringAt(span);
  if (span?.type === 'map' || root === undefined) return;
  if (span === undefined || source === undefined) {
    yield { span: nodeAt(entry, 'name'), message: 'The plugin has no source, so Claude Code cannot install it.' };
    return;
  }
  const misspelt = usesPluginRoot(list, entry) ? undefined : spellingFault(span, source);
  // A bare source may be meant as a repository, so `./` is not always the cure.
  if (misspelt) yield { ...misspelt, fix: project.files.exists(root) ? misspelt.fix : undefined };
  else if (isAbsent(project, root))
    yield { span, message: `The source ${source} does not exist, so Claude Code cannot install the plugin.` };
  const strict = entryOf(entry, 'strict');
  const key = PATH_KEYS.find((each) => !each.endsWith('Servers') && nodeAt(entry, each));
  if (toPlain(strict?.value) === false && key && project.files.isFile(joinPath(root, PLUGIN_MANIFEST))) {
    yield {
      span: strict?.keySpan,
      message: `Claude Code does not load a plugin that has a plugin.json, "strict": false, and ${key} in its entry.`,
      hint: 'Remove "strict": false.',
    };
  }
}

/** The syntax of a `hooks.json` is SYN-004. */
function* hookFaults({ path }: Document, scope: ModuleScope): Iterable<Problem> {
  const hooks = joinPath(folderDeclaredBy(path), 'hooks/hooks.json');
  if (isMarketplace(path) || !scope.project.files.isFile(hooks)) return;
  for (const { data, isSound } of documentsOf(scope, [hooks])) {
    if (!isSound || nodeAt(data, 'hooks')?.type === 'map' || nodeAt(data, 'modules')) continue;
    const hint = 'Write { "hooks": { "EVENT": [...] } }.';
    yield { file: hooks, message: 'Claude Code reads no hook here, as the file has no object called hooks.', hint };
  }
}
