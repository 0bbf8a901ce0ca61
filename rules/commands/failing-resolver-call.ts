import { optionValues } from '../../src/facts/index.js';
import { formatOf } from '../../src/formats/index.js';
import { defineComponentRule, type Problem, type Rule, type Scope } from '../../src/lint/index.js';
import { entriesAt, nodeAt } from '../../src/syntax/index.js';
import { baseName, guess, joinPath, suggest } from '../../src/util/index.js';
import { lines, skillFile, TRIP_MODULE } from '../examples.js';
import { type SkillCommand, skillCommands } from './subjects.js';

const RESOLVER = /_bmad\/scripts\/(?:resolve_customization|resolve_config|render_skill)\.py$/;
const OWN_FOLDER = /^(?:\{skill-root\}|\$\{?CLAUDE_SKILL_DIR\}?)\/?$/;
const REQUIRED: Readonly<Record<string, readonly (readonly string[])[]>> = {
  'resolve_customization.py': [['--skill', '-s']],
  'resolve_config.py': [['--project-root', '-p']],
  'render_skill.py': [['--project-root'], ['--skill']],
};

export const failingResolverCall: Rule = defineComponentRule({
  id: 'CMD-003',
  name: 'failing-resolver-call',
  kind: 'validation',
  severity: 'error',
  summary: 'A skill calls one of BMAD’s scripts in a way that fails, or that gives nothing.',
  explanation:
    '`resolve_customization.py` exits with an error for a skill that has no `customize.toml`, and so no override is ' +
    'applied. Its `--skill` takes the skill’s folder, and not its name. `resolve_config.py` and `render_skill.py` ' +
    'need `--project-root`. A `--key` that `customize.toml` lacks is silently left out, which is a warning.',
  examples: {
    shared: {
      ...TRIP_MODULE,
      'src/plan/SKILL.md': skillFile(
        'plan',
        'Run `uv run "{project-root}/_bmad/scripts/resolve_customization.py" --skill "{skill-root}" --key workflow`.',
      ),
    },
    failing: {},
    passing: { 'src/plan/customize.toml': lines('[workflow]', 'persistent_facts = []') },
  },

  // A call with no option only names the script.
  subjects: (scope) => skillCommands(scope).filter(({ script, args }) => RESOLVER.test(script.text) && args.length > 0),
  *check(command, scope) {
    const { file, script, args, folder } = command;
    const name = baseName(script.text);
    const isShortened = args.some(({ text }) => /^(?:\.\.\.|…|-h|--help)$/.test(text));
    // Only BMAD 6's scripts have been seen to fail without these.
    const required = isShortened || !formatOf(scope.module).settings?.hasModuleFiles ? [] : (REQUIRED[name] ?? []);
    for (const names of required.filter((each) => optionValues(command, ...each).length === 0))
      yield { file, span: script, message: `${name} fails without ${names[0]}.` };
    // The renderer's options still change from release to release.
    const known = name === 'render_skill.py' ? undefined : ['--key', '--project-root', ...required.flat()];
    for (const word of required.length > 0 ? args : []) {
      // Python accepts the start of an option's name.
      const option = /^--[a-z][\w-]*/.exec(word.text)?.[0];
      if (option && known?.every((each) => !each.startsWith(option)))
        yield { file, span: word, message: `${name} fails, since it has no option ${option}.` };
    }
    const [skill] = name === 'resolve_config.py' ? [] : optionValues(command, '--skill', '-s');
    if (skill?.text === baseName(folder) || skill?.text === '{skill-name}') {
      const message = `${name} fails, since --skill takes the skill's folder and not its name.`;
      yield { file, span: skill, message, hint: 'Write --skill "{skill-root}".' };
    } else if (name === 'resolve_customization.py' && OWN_FOLDER.test(skill?.text ?? ''))
      yield* faultsOfDefaults(command, scope);
  },
});

function* faultsOfDefaults(command: SkillCommand, { project, module }: Scope): Iterable<Problem> {
  const { file, script, folder } = command;
  // Among a skill's data, the call may belong to a skill that is made from that file.
  if (module.roleOf(file) !== 'prompt') return;
  const defaults = joinPath(folder, 'customize.toml');
  if (!project.files.isFile(defaults)) {
    const message = 'resolve_customization.py fails, since the skill has no customize.toml.';
    yield { file, span: script, message, hint: 'Add one, or take the call out.', cause: defaults };
    return;
  }
  const document = project.documents.get(defaults);
  for (const key of document?.isSound ? optionValues(command, '--key', '-k') : []) {
    const path = key.text.split('.');
    // A key that is shown in a comment is there for an override to set.
    if (!/^[\w.-]+$/.test(key.text) || nodeAt(document?.data, ...path) || document?.text.includes(`# ${path.at(-1)} `))
      continue;
    const known = entriesAt(document?.data, ...path.slice(0, -1)).map((entry) =>
      [...path.slice(0, -1), entry.key].join('.'),
    );
    yield {
      file,
      span: key,
      basis: 'omitted-key',
      message: `customize.toml has no ${key.text}, so the resolver gives nothing for it.`,
      hint: known.length === 1 ? suggest(known[0]) : guess(key.text, known),
    };
  }
}
