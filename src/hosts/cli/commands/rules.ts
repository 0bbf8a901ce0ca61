import { RULES } from '../../../../rules/index.js';
import { levelOfRule } from '../../../lint/index.js';
import { ruleAsJson, rulePage, shownExamples } from '../../../report/index.js';
import { alignColumns, didYouMean, UserError } from '../../../util/index.js';
import { writeResult } from '../output.js';
import { openWorkspace, type WorkspaceFlags } from '../workspace.js';

interface FormatFlag {
  readonly format: 'pretty' | 'json';
}

export async function runRules(flags: WorkspaceFlags & FormatFlag): Promise<void> {
  const { config } = await openWorkspace(flags);
  const rules = RULES.map((rule) => ({ ...ruleAsJson(rule), severity: levelOfRule(rule, config) }));
  const rows = rules.map(({ id, name, severity, summary }) => [id, name, severity, summary]);
  writeResult(
    `${flags.format === 'json' ? JSON.stringify({ version: 1, rules }, null, 2) : alignColumns(rows).join('\n')}\n`,
  );
}

export function runExplain(word: string, { format }: FormatFlag): void {
  const rule = RULES.find(({ id, name }) => id === word.toUpperCase() || name === word.toLowerCase());
  if (!rule) {
    const known = RULES.flatMap(({ id, name }) => [id, name]);
    throw new UserError(`${word} is not a rule.`, didYouMean(word, known) ?? 'Run `bmad-lint rules` to list them.');
  }
  const details = { version: 1, ...ruleAsJson(rule), explanation: rule.explanation, examples: shownExamples(rule) };
  writeResult(format === 'json' ? `${JSON.stringify(details, null, 2)}\n` : rulePage(rule));
}
