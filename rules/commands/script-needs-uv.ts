import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { itemsAt, parseToml, stringAt } from '../../src/syntax/index.js';
import { baseName } from '../../src/util/index.js';
import { lines, skillFile, TRIP_MODULE } from '../examples.js';
import { sourceDocuments } from '../subjects.js';
import { type SkillCommand, scriptOf, skillCommands } from './subjects.js';

/** The block in which a script lists what it needs, as PEP 723 defines it. */
const INLINE_METADATA = /^# \/\/\/ script\n((?:#(?: .*)?\n)+?)# \/\/\/$/m;
const INSTALLS_PACKAGES = /\bpip3? install\b/;

const usesPython = ({ runner }: SkillCommand): boolean => runner.some((word) => word.startsWith('python'));
const skipsMetadata = (command: SkillCommand): boolean =>
  command.runner[0] === 'uv'
    ? /^python/.test(command.runner.at(-1) ?? '') && command.runner.length === 3
    : usesPython(command);

export const scriptNeedsUv: Rule = defineComponentRule({
  id: 'CMD-002',
  name: 'script-needs-uv',
  kind: 'validation',
  severity: 'warning',
  summary: 'A skill gives Python a script whose inline dependencies only `uv run` installs.',
  explanation:
    'Python ignores the `# /// script` block, and so does `uv run python`, so the script stops at its first import ' +
    'on a machine that lacks the package. It is a note if the script catches the failed import, if the same file ' +
    'also runs it with `uv run`, or if the skill installs packages with `pip`.',
  examples: {
    shared: {
      ...TRIP_MODULE,
      'src/plan/scripts/fares.py': lines('# /// script', '# dependencies = ["httpx"]', '# ///', 'import httpx'),
    },
    failing: { 'src/plan/SKILL.md': skillFile('plan', 'Run `python3 "{skill-root}/scripts/fares.py"`.') },
    passing: { 'src/plan/SKILL.md': skillFile('plan', 'Run `uv run "{skill-root}/scripts/fares.py"`.') },
  },

  subjects: (scope) => skillCommands(scope).filter(skipsMetadata),
  *check(command, scope) {
    const { file, start, script } = command;
    const target = scriptOf(command);
    const code = target === undefined ? '' : (scope.project.documents.get(target)?.text ?? '');
    const metadata = INLINE_METADATA.exec(code)?.[1]?.replace(/^# ?/gm, '');
    const packages = itemsAt(parseToml(metadata ?? '').root, 'dependencies').flatMap(
      (item) => stringAt(item)?.match(/^[\w.-]+/)?.[0] ?? [],
    );
    if (packages.length === 0) return;
    const name = baseName(script.text);
    const isFallback = skillCommands(scope).some(
      (other) => other.file === file && !skipsMetadata(other) && baseName(other.script.text) === name,
    );
    const mayWork =
      isFallback ||
      /^\s*except \(?(?:ImportError|ModuleNotFoundError)\b.*:.*\n(?!(?:.*\n){0,3}?.*\b(?:exit|raise)\b)/m.test(code) ||
      sourceDocuments(scope).some(({ text }) => INSTALLS_PACKAGES.test(text));
    yield {
      file,
      span: { start, end: script.end },
      basis: mayWork ? 'has-fallback' : undefined,
      message: `${name} needs ${packages.join(', ')}, which ${command.runner.join(' ')} does not install.`,
      hint: 'Run it with uv run.',
      subject: name,
    };
  },
});
