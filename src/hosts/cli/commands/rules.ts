import { RULES } from '../../../../rules/index.js';
import { type Config, isIdle, levelOfRule, type RuleInfo, tryExamples, withTeamRules } from '../../../lint/index.js';
import { Project } from '../../../project/index.js';
import { ruleAsJson, rulePage, shownExamples } from '../../../report/index.js';
import { diskTreeWith } from '../../../tree/index.js';
import { alignColumns, didYouMean, ExitCode, plural, printable, UserError } from '../../../util/index.js';
import { answer, displayFor } from '../output.js';
import { openWorkspace, type WorkspaceFlags } from '../workspace.js';

interface RulesFlags extends WorkspaceFlags {
  readonly format: 'pretty' | 'json';
  readonly test?: boolean;
}

export async function runRules(flags: RulesFlags): Promise<ExitCode> {
  const { root, config } = await openWorkspace(flags);
  if (flags.test) return testExamples(root, config, flags);
  const rules = withTeamRules(RULES, config).map((rule) => ({
    ...ruleAsJson(rule),
    severity: levelOfRule(rule, config),
  }));
  const rows = rules.map(({ id, name, severity, summary }) => [id, name, severity, printable(summary)]);
  answer(flags.format, { rules }, () => alignColumns(rows, displayFor().width).join('\n'));
  return ExitCode.ok;
}

function testExamples(root: string, config: Config, { format }: RulesFlags): ExitCode {
  const { custom = [] } = config;
  const project = new Project(diskTreeWith(root, config.modules), config);
  // A repository that only holds a shared configuration has nothing to judge.
  const idle = project.modules.length === 0 ? [] : custom.filter((rule) => isIdle(rule, project)).map(({ id }) => id);
  const examples = custom.flatMap(tryExamples);
  const wrong = examples.filter(({ fault }) => fault !== undefined);
  const untested = custom.filter(({ id }) => !examples.some(({ rule }) => rule === id)).map(({ id }) => id);
  const lines = [
    ...wrong.map(({ rule, example, fault }) => printable(`${rule}: the ${example} example is wrong. ${fault}`)),
    ...(untested.length > 0 ? [`These rules have no examples: ${untested.join(', ')}.`] : []),
    ...idle.map((id) => `${id} judges nothing here. Globs start at the project's root, and match only modules' files.`),
    custom.length === 0
      ? 'The configuration has no rules under custom, so nothing was tested.'
      : `${examples.length - wrong.length} of ${plural(examples.length, 'example')} held.`,
  ];
  answer(format, { examples, untested, idle }, () => lines.join('\n'));
  return wrong.length > 0 ? ExitCode.findings : ExitCode.ok;
}

export async function runExplain(word: string, flags: RulesFlags): Promise<void> {
  const isMeant = ({ id, name }: RuleInfo): boolean =>
    [id, name].some((each) => each.toLowerCase() === word.toLowerCase());
  // Our own rules are explained even where the configuration is broken.
  const rules = RULES.some(isMeant) ? RULES : withTeamRules(RULES, (await openWorkspace(flags)).config);
  const rule = rules.find(isMeant);
  if (!rule) {
    const known = rules.flatMap(({ id, name }) => [id, name]);
    throw new UserError(`${word} is not a rule.`, didYouMean(word, known) ?? 'Run `bmad-lint rules` to list them.');
  }
  const details = { ...ruleAsJson(rule), explanation: rule.explanation, examples: shownExamples(rule) };
  answer(flags.format, details, () => rulePage(rule).trimEnd().split('\n').map(printable).join('\n'));
}
