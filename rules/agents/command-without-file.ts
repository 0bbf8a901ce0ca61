import { isBinding } from '../../src/facts/index.js';
import { moduleNamed } from '../../src/formats/index.js';
import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { graphOf, resolveName } from '../../src/project/index.js';
import { entriesAt, itemsAt, nodeAt, stringAt } from '../../src/syntax/index.js';
import { isTypo, stemOf, suggest } from '../../src/util/index.js';
import { agentProfiles } from '../subjects.js';
import { V4_PACK, v4Agent } from './v4-examples.js';

/** v4 writes the folder's type before the name, as in `run task create-doc.md with template brief-tmpl.yaml`. */
const TYPED_FILE = /(?<=\b(?:task|template|checklist):? ['"`]?)[\w-]+\.(?:md|ya?ml)(?![\w/])/gi;

export const commandWithoutFile: Rule = defineComponentRule({
  id: 'AGT-011',
  name: 'command-without-file',
  kind: 'validation',
  severity: 'warning',
  summary: 'A v4 agent’s command runs a task, a template or a checklist that no pack has.',
  explanation:
    'The agent looks for the file under that very name when the user gives the command. Where BMAD’s core is not ' +
    'in the project and may have the file, it is a note, unless the agent’s `dependencies` have a similar name.',
  examples: {
    shared: V4_PACK,
    failing: v4Agent('guide', 'plan: Run the task plan-route.md'),
    passing: v4Agent('guide', 'plan: Run the task trip-plan-route.md'),
  },
  subjects: (scope) => agentProfiles(scope).filter(({ agent }) => agent.form === 'v4'),
  *check({ agent: { file }, definition: { main: document, data } }, { project, module }) {
    const commands = nodeAt(data, 'commands');
    const listed = entriesAt(data, 'dependencies').flatMap(({ value }) =>
      itemsAt(value).flatMap((item) => stringAt(item) ?? []),
    );
    for (const { 0: text, index } of commands ? document.slice(commands).matchAll(TYPED_FILE) : []) {
      const start = (commands?.start ?? 0) + index;
      const stem = stemOf(text);
      // A dependency that is missing is reported where it is listed.
      if (listed.includes(text) || listed.includes(stem) || project.files.named(text).length > 0) continue;
      const named = { text, names: 'resource', field: undefined } as const;
      if (resolveName({ project, module, document }, named).status !== 'missing') continue;
      const isJudged = graphOf(project)
        .from(file)
        .some((reference) => reference.start === start && isBinding(reference));
      if (isJudged) continue;
      const meant = listed.find((name) => `-${stemOf(name)}`.endsWith(`-${stem}`) || isTypo(stemOf(name), stem));
      const mayBeInCore = meant === undefined && !moduleNamed(project, module, 'bmad-core');
      yield {
        file,
        span: { start, end: start + text.length },
        message: `The command needs ${text}, which does not exist.`,
        hint: suggest(meant),
        basis: mayBeInCore ? 'core-absent' : undefined,
        cause: text,
      };
    }
  },
});
