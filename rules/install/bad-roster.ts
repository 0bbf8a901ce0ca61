import { BARE_KEY, hasValue } from '../../src/formats/skills/index.js';
import { defineModuleRule, type Rule } from '../../src/lint/index.js';
import { entryOf, itemsAt, nodeAt, stringAt } from '../../src/syntax/index.js';
import { INSTALLABLE, manifestWith } from './examples.js';
import { basisForInstall, customManifests } from './subjects.js';

export const badRoster: Rule = defineModuleRule({
  id: 'INS-006',
  name: 'bad-roster',
  kind: 'validation',
  severity: 'error',
  summary: "BMAD's installer skips an entry of `agents` in `module.yaml`, or writes it so that nothing can read it.",
  explanation:
    'Each entry becomes a section `[agents.CODE]` of `config.toml`, from which party mode and the help learn who ' +
    'there is. A repeated code, or one with a space, makes that file unreadable for every module. An entry that is ' +
    'not a map with a `code` is skipped, which is a warning.',
  examples: {
    shared: INSTALLABLE,
    failing: manifestWith('agents:', '  - { code: plan, name: Atlas }', '  - { code: plan, name: Marco }'),
    passing: manifestWith('agents:', '  - { code: plan, name: Atlas }'),
  },

  subjects: (scope) => customManifests(scope).filter(({ data }) => hasValue(data, 'agents')),
  *check({ path: file, data }, scope) {
    const agents = itemsAt(data, 'agents');
    const skipped =
      nodeAt(data, 'agents')?.type === 'list'
        ? agents.find((agent) => stringAt(agent, 'code') === undefined)
        : entryOf(data, 'agents')?.keySpan;
    if (skipped) {
      const message = 'The installer takes only agents that are listed as maps with a code, and skips this.';
      yield {
        file,
        span: skipped,
        message,
        hint: 'Write each as "- code: NAME".',
        basis: 'skipped-entry',
      };
    }
    const seen = new Set<string>();
    for (const span of agents.map((agent) => nodeAt(agent, 'code'))) {
      const code = stringAt(span);
      if (code === undefined) continue;
      const place = { file, span, basis: basisForInstall(scope) };
      if (seen.has(code))
        yield { ...place, message: `The agent ${code} is listed twice, so the installed config.toml does not parse.` };
      else if (!code.split('.').every((part) => BARE_KEY.test(part)))
        yield {
          ...place,
          message: `With the code "${code}", the installed config.toml does not parse.`,
          hint: 'Use only letters, digits, hyphens and underscores.',
        };
      seen.add(code);
    }
  },
});
