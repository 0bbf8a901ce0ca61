// What each condition of a team rule finds in a subject. `require` wants at least one hit, and `forbid` wants none.
import { checkpointsIn } from '../../facts/index.js';
import { agentProfile, CUSTOMIZE_FILE } from '../../formats/index.js';
import { componentAt, componentSummary, graphOf, type Reference, targetOf } from '../../project/index.js';
import { type DataNode, type Document, lineAround, nodeAt, type Span, walkData } from '../../syntax/index.js';
import { joinPath, oneLine, relativePath } from '../../util/index.js';
import type { Scope } from '../rule.js';
import { matchesGlob, matchesIn, patternOf } from './patterns.js';
import type { Conditions } from './public-types.js';
import { holds, namedIn, type Subject } from './subjects.js';

export interface Hit {
  readonly file: string;
  readonly span?: Span | undefined;
  /** What was found, as in "the heading Goal". */
  readonly found: string;
  /** It satisfies no `require`, as with a checkpoint that only some runs reach. */
  readonly isUnsure?: boolean;
}

export interface Search {
  /** Completes "This step ...", for when there is no hit. */
  readonly lack: string;
  /** Undefined when a file cannot be read or parsed, which has a finding of its own. */
  readonly hits: readonly Hit[] | undefined;
  /** The nearest thing to a hit, such as a field with another value. */
  readonly near?: Pick<Hit, 'file' | 'span'> | undefined;
}

type Key = Exclude<keyof Conditions, 'matches'>;
type Finder = (value: string, subject: Subject, scope: Scope, asked: Asked) => Search;

/** With `isForbidden`, each hit is reported, and so needs its place. */
type Asked = Conditions & { readonly isForbidden?: boolean };

const MAX_QUOTED = 60;
const NAMED_TARGET = /^(skill|agent|workflow|step|module): *(.*)/;

const FINDERS: Readonly<Record<Key, Finder>> = {
  name: (pattern, { name, file }) => ({
    lack: `has a name that does not match ${pattern}`,
    hits: patternOf(pattern).test(name) ? [{ file, found: `the name ${name}` }] : [],
  }),

  heading: (pattern, { file }, { project }) => ({
    lack: `has no heading that matches ${pattern}`,
    hits: project.documents
      .get(file)
      ?.outline()
      .headings.filter(({ text }) => patternOf(`(?i)${pattern}`).test(text))
      .map(({ start, end, text }) => ({ file, span: { start, end }, found: `the heading ${quoted(text)}` })),
  }),

  text(pattern, { file }, { project }, { isForbidden }) {
    const document = project.documents.get(file);
    const lack = `has no text that matches ${pattern}`;
    if (!isForbidden)
      return { lack, hits: document && (patternOf(pattern).test(document.text) ? [{ file, found: '' }] : []) };
    const hits =
      document &&
      matchesIn(document.text, pattern)
        // A comment that suppresses the rule names it, and may quote what it forbids.
        .filter(
          ({ start }) => !/bmad-lint-disable/.test(document.slice({ ...lineAround(document.text, start), end: start })),
        )
        .map((span) => ({ file, span, found: `the text ${quoted(document.slice(span))}` }));
    return { lack, hits };
  },

  field(path, subject, scope, { matches }) {
    const sources = dataOf(subject, scope);
    const values = (sources ?? []).flatMap(({ document, data }) =>
      nodesAt(data, keysOf(path))
        .flatMap(valuesBelow)
        .map(({ text, ...span }) => ({ file: document.path, span, text })),
    );
    const matching =
      matches === undefined ? values.slice(0, 1) : values.filter(({ text }) => patternOf(matches).test(text));
    const described = (text: string): string =>
      matches === undefined ? `the field ${path}` : `${path}: ${quoted(text)}`;
    return {
      lack: values.length === 0 ? `has no field ${path}` : `has a field ${path} that does not match ${matches}`,
      hits: sources && matching.map(({ file, span, text }) => ({ file, span, found: described(text) })),
      near: values[0],
    };
  },

  file: (glob, { folder }, { project }) => ({
    lack: `has no file ${glob} in its folder`,
    hits: project.files
      .below(folder)
      .map((file) => ({ file, inside: relativePath(folder, file) }))
      .filter(({ inside }) => matchesGlob(inside, glob))
      .map(({ file, inside }) => ({ file, found: `the file ${inside}` })),
  }),

  checkpoint: (_, subject, scope) => ({
    lack: 'does not always stop for a person',
    hits: documentsOf(subject, scope).flatMap((document) =>
      checkpointsIn(document).map(({ start, end, conditional }) => ({
        file: document.path,
        span: { start, end },
        found: 'a stop for a person',
        isUnsure: conditional,
      })),
    ),
  }),

  refersTo: (target, subject, scope) => ({
    lack: `does not refer to ${target}`,
    hits: documentsOf(subject, scope)
      .flatMap(({ path }) => graphOf(scope.project).from(path))
      .filter((reference) => leadsTo(reference, target, subject, scope))
      .map(({ file, start, end, text }) => ({ file, span: { start, end }, found: `a reference to ${text}` })),
  }),
};

/** One search for each condition. The cheapest come first, and each is made only when it is asked for. */
export function* searches(conditions: Asked = {}, subject: Subject, scope: Scope): Iterable<Search> {
  for (const [key, find] of Object.entries(FINDERS)) {
    const value = conditions[key as Key];
    if (value !== undefined) yield find(String(value), subject, scope, conditions);
  }
}

function quoted(text: string): string {
  const line = oneLine(text);
  return `"${line.length > MAX_QUOTED ? `${line.slice(0, MAX_QUOTED)}…` : line}"`;
}

/** A README in a skill's folder is not a part of what the skill does. */
function documentsOf(subject: Subject, { project, module, component }: Scope): Document[] {
  return component.sources
    .filter((file) => file === subject.file || (holds(subject, file) && module.roleOf(file) === 'prompt'))
    .flatMap((file) => project.documents.get(file) ?? []);
}

/** The frontmatter of the main file, an agent's definition, and a skill's settings. Undefined if one does not parse. */
function dataOf({ file, agent, skill }: Subject, { project }: Scope): Data[] | undefined {
  const settings = skill && joinPath(skill.folder, CUSTOMIZE_FILE);
  const files = settings !== undefined && project.files.isFile(settings) ? [file, settings] : [file];
  const documents = files.flatMap((path) => project.documents.get(path) ?? []).filter(({ isSound }) => isSound);
  const definition = agent && agentProfile(agent, project.documents)?.definition;
  if (documents.length < files.length || (agent && !definition)) return undefined;
  const all = documents.map((document) => ({ document, data: document.data }));
  const isApart = definition && !all.some(({ data }) => data === definition.data);
  return isApart ? [...all, { document: definition.source, data: definition.data }] : all;
}

interface Data {
  readonly document: Document;
  readonly data: DataNode | undefined;
}

/** `menu[0].code` is `menu.0.code`. */
export function keysOf(path: string): string[] {
  return path.replace(/\[(\d+)\]/g, '.$1').split('.');
}

/** A key that meets a list is looked for in each of its items. */
function nodesAt(node: DataNode | undefined, keys: readonly string[]): DataNode[] {
  const [key, ...rest] = keys;
  if (!node || key === undefined) return node ? [node] : [];
  if (node.type === 'list' && !/^\d+$/.test(key)) return node.items.flatMap((item) => nodesAt(item, keys));
  return nodesAt(nodeAt(node, key), rest);
}

/** An empty value counts as none. */
function valuesBelow(node: DataNode | undefined): (Span & { text: string })[] {
  const values: (Span & { text: string })[] = [];
  walkData(node, (each) => {
    const text = each.type === 'scalar' ? String(each.value ?? '').trim() : '';
    if (text !== '') values.push({ start: each.start, end: each.end, text });
  });
  return values;
}

const namesOf = componentSummary('names', (_, component) =>
  namedIn(component).map(({ kind, name, within, places }) => ({ kind, name, within, places })),
);

/** A target is a glob of paths or of names, as in a plan, and may start with a kind. A name must be another's. */
function leadsTo(reference: Reference, target: string, subject: Subject, { project, module }: Scope): boolean {
  const path = targetOf(reference);
  const [, kind, glob = target] = NAMED_TARGET.exec(target) ?? [];
  const isMeant = (other: string | undefined): boolean => (kind === undefined ? !glob.includes('/') : other === kind);
  // A skill of a module that the project lacks is known by its name alone.
  if (path === undefined)
    return reference.notation === 'name' && isMeant(reference.names) && matchesGlob(reference.text, glob);
  if (kind === undefined && path !== reference.file && matchesGlob(path, glob)) return true;
  const owner = project.moduleOf(path);
  if (!owner || holds(subject, path)) return false;
  if (kind === 'module') return owner !== module && matchesGlob(owner.name, glob);
  return namesOf(project, componentAt(owner, path)).some(
    (named) =>
      isMeant(named.kind) &&
      holds(named, path) &&
      !holds(named, reference.file) &&
      [named.name, `${named.within}/${named.name}`].some((name) => matchesGlob(name, glob)),
  );
}
