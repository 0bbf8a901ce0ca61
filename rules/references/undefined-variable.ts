import { isOnHandlerLine } from '../../src/checkpoints/index.js';
import { isAddressed, NAMES_A_FILE, readingOf, wordingAround } from '../../src/facts/index.js';
import { formatOf, looksLikeStep } from '../../src/formats/index.js';
import { isRendered } from '../../src/formats/skills/index.js';
import { defineComponentRule, type Problem, type Rule, type Scope } from '../../src/lint/index.js';
import { entriesAbove, excuseByPath, excuseOfFile, resultsByFile, type Source } from '../../src/project/index.js';
import type { Document, Span } from '../../src/syntax/index.js';
import { closest, memoizeWeak, suggest } from '../../src/util/index.js';
import { TRIP_MODULE } from '../examples.js';
import { documentsOf, sourceDocuments } from '../subjects.js';
import { planSkill } from './examples.js';
import { checkConfigKey, checkCustomKey, checkPlain, checkTypo, type Undefined } from './variable-uses.js';

/** A key of the configuration, a key of `customize.toml`, a variable, a word in a code span, or a template's variable. */
const USE =
  /\{config_source\}:([\w-]{1,80})|(?<![{$])\{(?:(workflow|agent)\.(\w{1,80})[\w.]{0,80}|([A-Za-z_][\w-]{1,80}))\}|`([a-z]{1,40}_[a-z_]{1,60})`|(?<=[{$])\{([a-z][a-z_]{1,80})\}/g;
const usesIn = memoizeWeak((document: Document) => [...document.text.matchAll(USE)]);

export const undefinedVariable: Rule = defineComponentRule({
  id: 'REF-004',
  name: 'undefined-variable',
  kind: 'validation',
  severity: 'warning',
  tags: ['references'],
  summary: 'A variable that must have a definition has none.',
  explanation:
    'The rule checks variables that name a file to load or start a path, `{config_source}:key`, `{workflow.key}` ' +
    'and `{agent.key}`. It also reports typos for the project’s settings and for BMAD’s own. Other variables are ' +
    'filled in while the workflow runs, and only `strict` checks them. A setting that is only written with another ' +
    'case or punctuation gets a note, as do a folder at the start of a path that resembles no setting or defined name, and any variable in a document for people. Templates and records are not ' +
    'checked. Declare a name that comes from elsewhere under `variables` in the configuration. ELI-018 reports the ' +
    'variables on a menu’s `IF A:` lines, and RND-001 reports a token that halts the renderer.',
  examples: {
    shared: TRIP_MODULE,
    failing: planSkill('Greet the user in {comunication_language}.'),
    passing: planSkill('Greet the user in {communication_language}.'),
  },
  subjects: (scope) => sourceDocuments(scope).filter(({ path }) => excuseByPath(scope.module, path) === undefined),
  check: (document, scope) =>
    undefinedVariables(scope)(document).filter(({ span }) => !isOnHandlerLine(document, span)),
});

/** ELI-018 reports some of them, from the same scan. */
export const undefinedVariables: (scope: Scope) => (document: Document) => readonly Problem[] = memoizeWeak(
  (scope: Scope) => {
    const { project, component, config } = scope;
    const problemsOf = (file: string) => documentsOf(scope, [file]).flatMap((each) => [...problemsIn(each, scope)]);
    const byFile = resultsByFile(project, `variables ${config.preset}`, component, () => component.sources, problemsOf);
    return (document: Document) => byFile.get(document.path) ?? [];
  },
);

function* problemsIn(document: Document, scope: Scope): Iterable<Problem> {
  const { project, module, config } = scope;
  if (document.path === module.manifest || document.language === 'csv') return;
  const source = { project, module, document };
  const isPrompt = module.roleOf(document.path) === 'prompt';
  const settled = new Set<string>();
  for (const match of usesIn(document)) {
    const span = { start: match.index, end: match.index + match[0].length };
    const isPathHead = document.text[span.end] === '/' && !/[\w/}.-]/.test(document.text.charAt(span.start - 1));
    const key = `${match[0]}${isLiteral(document, span) ? '=' : isPathHead ? '/' : ''}`;
    if (settled.has(key)) continue;
    const problem = check(source, match, isPathHead, config.preset === 'strict');
    if (problem && problem.typo !== 'letters' && !(isPrompt && isLive(document, span, match[4], isPathHead))) continue;
    if (!problem) {
      settled.add(key);
      continue;
    }
    // One definition mends every use, so report only the first. A typo has to be mended at each use, and a variable
    // that names a file is a dead path at each.
    if (problem.typo !== 'letters' && !NAMES_A_FILE.test(match[4] ?? ''))
      settled.add(key).add(match[0]).add(`${match[0]}/`);
    const name = match[1] ?? match[0].replace(/[{}`]/g, '');
    const meant = closest(
      name,
      problem.candidates,
      problem.typo ? name.length : Math.max(2, Math.floor(name.length / 4)),
    );
    const hint = problem.hint ?? (meant && suggest(match[0].replace(name, meant)));
    // A model understands `{project_root}/src` despite the punctuation, but may take it literally in a variable's value
    // or in a path that it has to load from the install.
    const isObvious = problem.typo === 'punctuation' && !isLiteral(document, span);
    // It also works out which folder `{templates}/` is from the file that follows. `{notes_path}/` is a setting's name.
    const isGuessable =
      isPathHead && match[4] !== undefined && !meant && !NAMES_A_FILE.test(name) && !/_(?:path|folder|dir)$/.test(name);
    const isExcused =
      isObvious ||
      isGuessable ||
      (!problem.typo && isKnownToRun(name, source)) ||
      ![undefined, 'not-run'].includes(excuseOfFile(source));
    const basis = isExcused ? 'understood' : problem.typo ? 'near-miss' : match[4] === undefined ? 'key' : 'file-name';
    // These are defined separately in each skill or file, so their findings are grouped only within a file.
    const isLocal = !problem.typo && (match[2] !== undefined || NAMES_A_FILE.test(name) || name === 'installed_path');
    const cause = isLocal ? `{${name}} in ${document.path}` : `{${name}}`;
    yield { file: document.path, span, message: problem.message, hint, basis, cause, subject: name };
  }
}

/** The agent chooses where its output goes, and knows a variable that the workflow's entry speaks of. */
function isKnownToRun(name: string, source: Source): boolean {
  return (
    NAMES_A_FILE.test(name) && (/output/i.test(name) || entriesAbove(source).some(({ text }) => text.includes(name)))
  );
}

function isLiteral({ text }: Document, { start, end }: Span): boolean {
  return text.endsWith('= `', start) || /^\/(?:[_.]?bmad|\{bmad_folder\})\//.test(text.slice(end, end + 15));
}

function check(source: Source, match: RegExpMatchArray, isPathHead: boolean, isStrict: boolean): Undefined | undefined {
  const [, configKey, table, customKey, name, inProse] = match;
  if (configKey !== undefined) return checkConfigKey(source, configKey);
  // In a rendered file this halts the renderer, which RND-001 reports.
  if (table === 'workflow' && isRendered(source.project, source.module, source.document.path)) return undefined;
  if (table !== undefined && customKey !== undefined) return checkCustomKey(source, table, customKey);
  if (!formatOf(source.module).references.hasSkills) return undefined;
  if (name !== undefined) return checkPlain(source, name, isPathHead, isStrict);
  const other = inProse ?? match[6] ?? '';
  return checkTypo(source, other, `There is no setting ${other}.`);
}

/** False in an example or a comment, and for a path that is to be written rather than loaded. */
function isLive(document: Document, span: Span, name: string | undefined, isPathHead: boolean): boolean {
  if (!isAddressed(document, span)) return false;
  const wording = wordingAround(document.text, span);
  const reading = readingOf(wording);
  if (name === undefined) return reading !== 'specimen';
  if (reading !== 'order' && reading !== 'mention') return false;
  if (name === 'installed_path') return looksLikeStep(document.path);
  if (isPathHead)
    return reading === 'order' && /^(?:\/\{bmad_folder\})?[\w/.-]+\.(?:md|ya?ml|xml|csv)\b/.test(wording.after);
  // `{nextStep}` can be a number as well as a file.
  return !/(?:Step|Data)$/.test(name) || (reading === 'order' && !/\bstep\W{0,3}$/i.test(wording.before));
}
