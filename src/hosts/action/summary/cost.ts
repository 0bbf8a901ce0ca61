import { type CostChange, changedCosts } from '../../../project/index.js';
import { githubText, markdownTable } from '../../../report/index.js';
import { memoizeWeak, withCommas } from '../../../util/index.js';
import type { LintedChange } from '../../lint-change.js';
import { headed, type Section } from './section.js';

const rowsOf = memoizeWeak(({ after, before, changed, renames }: LintedChange) =>
  changedCosts({ project: after, base: before, changed, renames }).map((cost) => {
    const { name = '', module = '' } = cost.after ?? cost.before ?? {};
    return [githubText(name), githubText(module), figure(cost, 'entry'), figure(cost, 'run')];
  }),
);

export const costSection: Section = ({ change }, { room }) =>
  headed('Context cost, in estimated tokens', room / 4, (left) =>
    markdownTable(['Name', 'Module', 'On starting', 'Longest run'], change ? rowsOf(change) : [], left),
  );

function figure({ before, after }: CostChange, key: 'entry' | 'run'): string {
  const [was, is] = [before?.[key] ?? 0, after?.[key] ?? 0];
  if (!after) return `removed (was ${withCommas(was)})`;
  const difference = before ? `${is > was ? '+' : '−'}${withCommas(Math.abs(is - was))}` : 'new';
  return is === was ? withCommas(is) : `${withCommas(is)} (${difference})`;
}
