import { isPluginEntry } from '../../src/formats/index.js';
import { defineComponentRule, type Problem, type Rule } from '../../src/lint/index.js';
import { type DataNode, type Document, entryOf, stringAt, toPlain } from '../../src/syntax/index.js';
import { lines } from '../examples.js';
import { isForClaudeOnly } from '../skills/skill-files.js';
import { sourceDocuments } from '../subjects.js';

const withHint = (hint: string): string =>
  lines('---', 'name: plan', 'description: Plans a trip. Use when asked.', `argument-hint: ${hint}`, '---', 'Ask.');

export const mistypedFrontmatter: Rule = defineComponentRule({
  id: 'PLG-004',
  name: 'mistyped-frontmatter',
  kind: 'validation',
  severity: 'warning',
  summary: 'A field of a skill, a command or a plugin’s agent has a type for which a host drops it.',
  explanation:
    'YAML reads a value in square brackets as a list. Copilot CLI does not load a skill whose `argument-hint` is ' +
    'one, which is a note in a plugin for Claude Code alone. Claude Code drops a `description` that is not text, and refuses `allowed-tools` that are not text or a ' +
    'list of texts, and a `shell` other than `bash` or `powershell`. SKL-001 checks a skill’s name and description.',
  examples: {
    failing: { 'skills/plan/SKILL.md': withHint('[city]') },
    passing: { 'skills/plan/SKILL.md': withHint('"[city]"') },
  },
  subjects: (scope) =>
    sourceDocuments(scope).filter(
      ({ path }) => scope.component.skills.some(({ file }) => file === path) || isPluginEntry(scope.module, path),
    ),
  *check(document, scope) {
    const { component, module } = scope;
    if (!document.isSound) return;
    const isSkill = component.skills.some(({ file }) => file === document.path);
    const isText = (node: DataNode): boolean => stringAt(node) !== undefined;
    if (isSkill) {
      const basis = isForClaudeOnly(scope, document.path) ? 'claude-only' : 'other-host';
      const effect = 'Copilot CLI does not load the skill';
      yield* misfit(document, 'argument-hint', 'text', ({ type }) => type === 'scalar', effect, basis);
      if (module.plugins && module.manifest === undefined) yield* misfit(document, 'name', 'text', isText);
    } else for (const key of ['name', 'description']) yield* misfit(document, key, 'text', isText);
    const areTools = (node: DataNode): boolean => (node.type === 'list' ? node.items.every(isText) : isText(node));
    yield* misfit(document, 'allowed-tools', 'text or a list of texts', areTools);
    yield* misfit(document, 'shell', 'bash or powershell', (node) =>
      /^(?:bash|powershell)$/i.test(stringAt(node) ?? ''),
    );
  },
});

function* misfit(
  document: Document,
  key: string,
  wanted: string,
  fits: (node: DataNode) => boolean,
  effect = 'Claude Code cannot use it',
  basis?: string,
): Iterable<Problem> {
  const { value, keySpan } = entryOf(document.data, key) ?? {};
  if (!value || toPlain(value) === null || fits(value)) return;
  const written = document.slice(value);
  const lacksQuotes = wanted === 'text' && /^[[{].*$/.test(written);
  const edits = [{ start: value.start, end: value.end, text: JSON.stringify(written) }];
  yield {
    file: document.path,
    span: keySpan,
    message: `${key} is not ${wanted}, so ${effect}.`,
    hint: lacksQuotes ? 'Put the value in quotes.' : undefined,
    fix: lacksQuotes ? { description: 'Quote the value', edits } : undefined,
    basis,
  };
}
