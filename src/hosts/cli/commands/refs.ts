import { unjudgedIn } from '../../../project/index.js';
import { Draft, occurrencesOf } from '../../../refactor/index.js';
import { prettyUnjudged, prettyUsage, rowOf, usageReport } from '../../../report/index.js';
import { UserError } from '../../../util/index.js';
import { openTargets, type TargetFlags } from '../chosen-targets.js';
import { colorsFor, writeResult } from '../output.js';

export interface RefsFlags extends TargetFlags {
  readonly format: 'pretty' | 'json';
  readonly unjudged?: boolean;
}

export async function runRefs(written: string | undefined, flags: RefsFlags): Promise<void> {
  if (written === undefined && !flags.unjudged)
    throw new UserError('refs needs a target.', 'Name a component or a path, or use --unjudged for the whole project.');
  const { workspace, project, targets } = await openTargets(written, flags);
  const { config } = workspace;
  const colors = colorsFor(process.stdout);
  const write = (fields: object, pretty: string): void =>
    writeResult(`${flags.format === 'json' ? JSON.stringify({ version: 1, ...fields }, null, 2) : pretty}\n`);
  if (flags.unjudged) {
    const unjudged = unjudgedIn(project, targets).map((one) =>
      rowOf(project, one, project.moduleOf(one.file)?.name ?? null),
    );
    return write({ unjudged }, prettyUnjudged(unjudged, colors));
  }
  const search = { draft: new Draft(project), config };
  const reports = targets.map((target) => usageReport(project, target, occurrencesOf(search, target)));
  write({ targets: reports }, reports.map((report) => prettyUsage(report, colors)).join('\n\n'));
}
