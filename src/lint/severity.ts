import { formatOf, type Module } from '../formats/index.js';
import { memoizeWeak, pathMatcher } from '../util/index.js';
import { CLASSES, type FindingClass } from './classes.js';
import type { Config, Preset, RuleLevels } from './config.js';
import type { Level } from './finding.js';
import { type ModuleScope, type Problem, type Rule, type RuleInfo, selectorsOf } from './rule.js';

const overridesOf = memoizeWeak((config: Config) =>
  config.overrides.map(({ files, rules }) => ({ matches: pathMatcher(files), rules })),
);

function presetLevel(rule: RuleInfo, preset: Preset, module?: Module): Level {
  if (preset === 'strict') return rule.strict ?? rule.severity;
  return (module && formatOf(module).hasSpecification ? rule.registry : undefined) ?? rule.severity;
}

/** False only when no file can get a finding from the rule, so that it need not run. */
export function isEnabled(rule: RuleInfo, config: Config, module?: Module): boolean {
  const overall = levelOfRule(rule, config, module);
  return overall !== 'off' || config.overrides.some(({ rules }) => (levelIn(rules, rule) ?? 'off') !== 'off');
}

const enabledIn = memoizeWeak((rules: readonly Rule[]) =>
  memoizeWeak((config: Config) =>
    memoizeWeak((module: Module) => rules.filter((rule) => isEnabled(rule, config, module))),
  ),
);

export function enabledRules(rules: readonly Rule[], { config, module }: ModuleScope): readonly Rule[] {
  return enabledIn(rules)(config)(module);
}

const CLASS_BY_NAME = new Map(
  CLASSES.flatMap((row) => [row[0]].flat().map((id): [string, FindingClass] => [`${id} ${row[1]}`, row])),
);

export function classOf(rule: string, basis: string): FindingClass | undefined {
  return CLASS_BY_NAME.get(`${rule} ${basis}`);
}

export function basisOf(rule: RuleInfo, { basis }: Pick<Problem, 'basis'>, module?: Module): string {
  return basis ?? (rule.registry && module && formatOf(module).hasSpecification ? 'registry' : 'plain');
}

/** The level of a problem. The last matching override wins, then the configuration's `rules`, then its class. */
export function levelOf(
  rule: RuleInfo,
  problem: Pick<Problem, 'file' | 'basis'>,
  config: Config,
  module?: Module,
): Level {
  const overridden = overridesOf(config)
    .filter(({ matches }) => matches(problem.file))
    .map(({ rules }) => levelIn(rules, rule))
    .findLast(Boolean);
  const configured = overridden ?? levelIn(config.rules, rule);
  if (configured) return configured;
  const ofRule = presetLevel(rule, config.preset, module);
  if (ofRule === 'off' || rule.isCustom) return ofRule;
  const [, , earned = 'note', , strict] = classOf(rule.id, basisOf(rule, problem, module)) ?? [];
  if (config.preset !== 'strict') return earned;
  return strict ?? (earned === 'error' || ofRule === 'note' ? earned : ofRule);
}

/** The level of a rule as a whole, wherever no override applies. */
export function levelOfRule(rule: RuleInfo, config: Config, module?: Module): Level {
  return levelIn(config.rules, rule) ?? presetLevel(rule, config.preset, module);
}

function levelIn(levels: RuleLevels, rule: RuleInfo): Level | undefined {
  return selectorsOf(rule)
    .map((selector) => levels[selector])
    .find(Boolean);
}
