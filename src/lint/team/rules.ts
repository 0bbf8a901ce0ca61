// Turns the rules under `custom` in the configuration into rules like any other.
import { markdownCode, memoizeWeak } from '../../util/index.js';
import type { Config } from '../config.js';
import { defineComponentRule, type Problem, type Rule, type Scope } from '../rule.js';
import { type Hit, searches } from './conditions.js';
import { exampleFiles } from './examples.js';
import type { Conditions, TeamRule } from './public-types.js';
import { type Subject, subjectsOf } from './subjects.js';

export function withTeamRules(rules: readonly Rule[], { custom }: Pick<Config, 'custom'>): readonly Rule[] {
  return custom?.length ? joined(rules)(custom) : rules;
}

const joined = memoizeWeak((rules: readonly Rule[]) =>
  memoizeWeak((custom: readonly TeamRule[]) => [...rules, ...custom.map(ruleFrom)]),
);

export function ruleFrom(written: TeamRule): Rule {
  const { id, message, on, severity = 'error', when, examples = {} } = written;
  const terms = (['when', 'require', 'forbid'] as const).flatMap((part) =>
    written[part] ? [[part, inWords(written[part])] as const] : [],
  );
  const scopeInWords = [on].flat().join(', ');
  return defineComponentRule({
    id,
    name: id,
    kind: 'compliance',
    severity,
    isCustom: true,
    summary: message ?? `On ${scopeInWords}: ${terms.map((term) => term.join(' ')).join('; ')}.`,
    explanation: [
      "This is the team's own rule, from `custom` in the configuration.\n",
      ...[['on', scopeInWords] as const, ...terms].map(([part, words]) => `- ${part}: ${markdownCode(words)}`),
    ].join('\n'),
    examples: { failing: exampleFiles(on, examples.failing), passing: exampleFiles(on, examples.passing) },
    subjects: (scope) => subjectsOf(scope.component, on).filter((subject) => meets(when, subject, scope)),
    check: (subject, scope) => problemsOf(written, subject, scope),
  });
}

function inWords(conditions: Conditions): string {
  return Object.entries(conditions)
    .map(([key, value]) => (value === true ? key : `${key} ${value}`))
    .join(', ');
}

const isSure = ({ isUnsure }: Hit): boolean => !isUnsure;

function meets(conditions: Conditions | undefined, subject: Subject, scope: Scope): boolean {
  for (const { hits } of searches(conditions, subject, scope)) if (!hits?.some(isSure)) return false;
  return true;
}

function* problemsOf(rule: TeamRule, subject: Subject, scope: Scope): Iterable<Problem> {
  const problem = ({ file, span }: Pick<Hit, 'file' | 'span'>, fault: string): Problem => {
    const detail = `This ${subject.kind} ${fault}.`;
    return {
      file,
      span,
      subject: fault,
      ...(rule.message ? { message: rule.message, hint: detail } : { message: detail }),
    };
  };
  for (const { lack, hits, near } of searches(rule.require, subject, scope))
    if (hits && !hits.some(isSure)) yield problem(near ?? { file: subject.file }, lack);
  for (const { hits = [] } of searches(rule.forbid, subject, scope))
    for (const hit of hits) yield problem(hit, `may not have ${hit.found}`);
}
