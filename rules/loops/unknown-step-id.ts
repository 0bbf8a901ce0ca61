import {
  type Catalogue,
  fieldOf,
  itemsOf,
  type MachineWorkflow,
  packagesOf,
  textOf,
} from '../../src/formats/codemachine/index.js';
import { defineModuleRule, type ModuleScope, type Problem, type Rule } from '../../src/lint/index.js';
import { groupBy, guess } from '../../src/util/index.js';
import { BOOK, DRAFT, TRIP_PACKAGE, workflow } from './examples.js';
import { packageIn } from './shared.js';

const CATALOGUES = {
  agents: { noun: 'agent', fileName: 'main.agents.js' },
  modules: { noun: 'module', fileName: 'modules.js' },
  subAgents: { noun: 'sub-agent', fileName: 'sub.agents.js' },
} as const;

type Kind = keyof typeof CATALOGUES;

const SEARCHED_BY: Readonly<Record<string, Kind>> = {
  resolveStep: 'agents',
  controller: 'agents',
  resolveModule: 'modules',
};

export const unknownStepId: Rule = defineModuleRule({
  id: 'LOOP-003',
  name: 'unknown-step-id',
  kind: 'validation',
  severity: 'error',
  summary: 'A workflow names an agent, module or controller that no package defines, or an id is defined twice.',
  explanation:
    'An unknown step, module or controller stops the workflow from loading. An unknown sub-agent is ignored, and of two entries with one id only the first is used: those are warnings. List the ids that come from other installed packages under `codemachine.externalIds` in the configuration.',
  examples: { shared: TRIP_PACKAGE, failing: workflow(DRAFT, "resolveStep('boook')"), passing: workflow(DRAFT, BOOK) },

  subjects: packageIn,
  *check(owner, scope) {
    for (const one of owner.workflows) yield* unknownIds(one, scope);
    for (const { file, entries } of [owner.agents, owner.modules, owner.subAgents]) {
      for (const [id, [, ...repeats]] of groupBy(entries, (entry) => entry.id)) {
        const message = `The id ${id} is already defined above, so this entry is never used.`;
        for (const { value } of repeats) yield { file, span: fieldOf(value, 'id'), message, basis: 'repeated' };
      }
    }
  },
});

function* unknownIds({ file, script, steps }: MachineWorkflow, { project, config }: ModuleScope): Iterable<Problem> {
  const catalogues = (kind: Kind): Catalogue[] => packagesOf(project).map((owner) => owner[kind]);
  const idsOf = (kind: Kind): string[] => catalogues(kind).flatMap(({ entries }) => entries.map(({ id }) => id));
  const calls = [fieldOf(script.exported, 'controller'), ...steps.map(({ value }) => value)];
  const uses = [
    ...calls.flatMap((call) => (call?.type === 'call' ? { span: call.args[0], kind: SEARCHED_BY[call.helper] } : [])),
    ...itemsOf(fieldOf(script.exported, 'subAgentIds')).map((span) => ({ span, kind: 'subAgents' as const })),
  ];
  for (const { span, kind } of uses) {
    const id = textOf(span);
    if (id === undefined || kind === undefined || config.codemachine.externalIds.includes(id)) continue;
    if (idsOf(kind).includes(id) || catalogues(kind).some(({ complete }) => !complete)) continue;
    const { noun, fileName } = CATALOGUES[kind];
    const [other, helper] =
      kind === 'agents' ? (['modules', 'resolveModule'] as const) : (['agents', 'resolveStep'] as const);
    const hint = idsOf(other).includes(id)
      ? `It is in ${CATALOGUES[other].fileName}, which ${helper} reads.`
      : (guess(id, idsOf(kind)) ?? 'If another package defines it, list it under codemachine.externalIds.');
    const basis = kind === 'subAgents' ? 'sub-agent' : undefined;
    yield { file, span, message: `No ${noun} in ${fileName} has the id ${id}.`, hint, basis };
  }
}
