import {
  isUnknown,
  type Loop,
  loopsOf,
  numberOf,
  type Setting,
  type Value,
} from '../../src/formats/codemachine/index.js';
import { defineModuleRule, type Problem, type Rule } from '../../src/lint/index.js';
import { reviewed, TRIP_PACKAGE } from './examples.js';
import { distinct, packageIn } from './shared.js';

export const invalidLoopValue: Rule = defineModuleRule({
  id: 'LOOP-007',
  name: 'invalid-loop-value',
  kind: 'validation',
  severity: 'warning',
  summary: 'A step count or cap is not a positive whole number, or a skip list is not a list.',
  explanation:
    'The engine ignores a count that is not a number, rounds a fraction down, and takes a cap that is not a ' +
    'positive number as no cap. A count between 0 and 1 stops the workflow from loading, and a skip that is not a ' +
    'list throws when the loop fires: those two are errors.',
  examples: {
    shared: TRIP_PACKAGE,
    failing: reviewed("loopSteps: 2, loopMaxIterations: '3'"),
    passing: reviewed('loopSteps: 2, loopMaxIterations: 3'),
  },

  subjects: packageIn,
  check: (owner, { project }) => distinct(loopsOf(project, owner).flatMap((loop) => [...valueProblems(loop)])),
});

function* valueProblems({ entry, steps, cap, skip }: Loop): Iterable<Problem> {
  const problem = ({ file, key, value }: Setting, fault: string, basis?: 'stops-run'): Problem => ({
    file,
    span: value,
    message: `The ${key} of ${entry.id} ${fault}.`,
    basis,
  });
  if (steps && !isCount(steps.value)) {
    const count = numberOf(steps.value) ?? 0;
    if (count > 0 && count < 1) yield problem(steps, 'rounds down to 0, so the workflow does not load', 'stops-run');
    else yield problem(steps, `is not a positive whole number, so it is ${count > 1 ? 'rounded down' : 'ignored'}`);
  }
  if (cap && !isCount(cap.value)) {
    const effect = (numberOf(cap.value) ?? 0) > 0 ? 'it is rounded down' : 'the loop has no limit';
    yield problem(cap, `is not a positive whole number, so ${effect}`);
  }
  if (skip && (skip.value.type === 'object' || (skip.value.type === 'scalar' && skip.value.value))) {
    yield problem(skip, 'is not a list, so the run fails when the loop fires', 'stops-run');
  }
}

function isCount(value: Value): boolean {
  const count = numberOf(value) ?? 0;
  return isUnknown(value) || (Number.isInteger(count) && count > 0);
}
