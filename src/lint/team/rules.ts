// Turns the rules under `custom` in the configuration into rules like any other.
import { resultsByFile } from '../../project/index.js';
import { fingerprint, markdownCode, memoizeWeak, unique } from '../../util/index.js';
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
  memoizeWeak((custom: readonly TeamRule[]) => [...rules, ...custom.map((written) => ruleFrom(written, custom))]),
);

/** By file and then by rule, the problems of each subject. Matching is slow, so an edit redoes only its own file. */
const verdictsOf = memoizeWeak((custom: readonly TeamRule[]) => {
  const name = `team ${fingerprint(JSON.stringify(custom))}`;
  return memoizeWeak((scope: Scope) => {
    const { project, component } = scope;
    const chosen = memoizeWeak(({ on }: TeamRule) => new Map(subjectsOf(component, on).map((one) => [one.file, one])));
    const files = () => unique(custom.flatMap((rule) => [...chosen(rule).keys()]));
    return resultsByFile(project, name, component, files, (file) =>
      custom.map((rule) => {
        const subject = chosen(rule).get(file);
        return subject && meets(rule.when, subject, scope) ? [...problemsOf(rule, subject, scope)] : null;
      }),
    );
  });
});

/** @param custom All of the team's rules, which are run together. */
export function ruleFrom(written: TeamRule, custom: readonly TeamRule[] = [written]): Rule {
  const { id, message, on, severity = 'error', examples = {} } = written;
  const terms = (['when', 'require', 'forbid'] as const).flatMap((part) =>
    written[part] ? [[part, inWords(written[part])] as const] : [],
  );
  const position = custom.indexOf(written);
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
    subjects: (scope) =>
      [...verdictsOf(custom)(scope).values()].map((byRule) => byRule[position]).filter((one) => !!one),
    check: (problems) => problems,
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
  for (const { hits = [] } of searches({ ...rule.forbid, isForbidden: true }, subject, scope))
    for (const hit of hits) yield problem(hit, `may not have ${hit.found}`);
}
