import { RULES } from '../../../../rules/index.js';
import {
  compareStates,
  type Finding,
  isFixable,
  type LintResult,
  lintProject,
  lintWithEvidence,
  summarise,
} from '../../../lint/index.js';
import type { Project } from '../../../project/index.js';
import { type PlannedFixes, planFixes, withRenameFixes, withSuccessors } from '../../../refactor/index.js';
import { compareFiles, diffText } from '../../../report/index.js';
import { rewriteFiles } from '../../../transaction/index.js';
import { isPersonalOverride } from '../../../tree/index.js';
import { PLAIN_DISPLAY, plural, unique } from '../../../util/index.js';
import { displayFor, say, show } from '../output.js';
import { lockOptions } from '../transaction.js';
import { loadProject, openWorkspace, type Workspace } from '../workspace.js';
import type { Linted, LintFlags, ToStage } from './lint.js';

/** Applies the fixes to the working tree, or shows them with `--dry-run`. Returns the result to report afterwards. */
export async function runFix(given: readonly string[], flags: LintFlags, lint: () => Promise<Linted>): Promise<Linted> {
  const linted = await lint();
  if (!linted.result.findings.some(isFixable)) return linted;
  const workspace = await openWorkspace(flags, given);
  const plan = (): PlannedFixes => fixesFor(linted, workspace);
  // A hook may start several runs at once, so each waits for its turn.
  const fixes = flags.dryRun
    ? plan()
    : await rewriteFiles(workspace.root, lockOptions({ wait: true }), () => ({ ...plan(), isRepair: true }));
  if (fixes.changes.length > 0) (flags.dryRun ? showDiff : tellOf)(fixes, flags);
  for (const note of fixes.notes) say(note);
  if (flags.dryRun) return linted;
  return flags.staged ? { ...linted, toStage: toStage(linted.result, fixes) } : lint();
}

/**
 * Fixes do not touch the index. So a staged finding that is gone from the working tree only needs `git add`, whether
 * this run or an earlier one fixed it.
 */
function toStage(staged: LintResult, { left, changes }: PlannedFixes): ToStage {
  const mended = compareStates(left, staged.findings).introduced.filter(isFixable);
  const rest = (findings: readonly Finding[]): Finding[] => findings.filter((finding) => !mended.includes(finding));
  const modules = staged.modules.map((module) => ({ ...module, findings: rest(module.findings) }));
  const findings = rest(staged.findings);
  const summary = { ...summarise(findings, modules), files: staged.summary.files };
  return {
    files: unique([...changes.map(({ path }) => path), ...mended.map(({ file }) => file)]).filter(
      (file) => !isPersonalOverride(file),
    ),
    rest: { ...staged, findings, modules, summary: { ...staged.summary, ...summary } },
  };
}

function fixesFor(
  { result, project: seen, change, head = () => undefined }: Linted,
  workspace: Workspace,
): PlannedFixes {
  const roots = new Set(result.modules.map(({ path }) => path));
  const findingsIn = (project: Project): readonly Finding[] => {
    const modules = project.modules.filter(({ root }) => roots.has(root || '.'));
    if (!change) return withSuccessors(lintProject(RULES, project, workspace.config, modules).findings, project, head);
    const states = { ...change, project };
    return withRenameFixes(lintWithEvidence(RULES, [states], workspace.config, modules).findings, states);
  };
  return planFixes(loadProject(workspace, { similar: seen }), findingsIn, change && result.findings);
}

function tellOf(fixes: PlannedFixes, { quiet }: LintFlags): void {
  for (const { file, line, rule, fix } of quiet ? [] : fixes.fixed)
    say(`${file}:${line}  ${fix?.description}  ${rule}`);
  say(`Fixed ${extentOf(fixes)}.`);
}

/** The diff goes to stderr when stdout has a report that a program will read. */
function showDiff(fixes: PlannedFixes, { format, output }: LintFlags): void {
  const isOnStdout = format === 'pretty' || output !== undefined;
  const diff = diffText(compareFiles(fixes.changes, new Map()), 'unified', isOnStdout ? displayFor() : PLAIN_DISPLAY);
  if (isOnStdout) show(`${diff}\n\n`);
  else say(diff);
  say(`--fix would mend ${extentOf(fixes)}. Nothing was written.`);
}

function extentOf({ fixed, changes }: PlannedFixes): string {
  return `${plural(fixed.length, 'finding')} in ${plural(changes.length, 'file')}`;
}
