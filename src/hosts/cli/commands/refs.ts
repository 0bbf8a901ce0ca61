import { unjudgedIn } from '../../../project/index.js';
import { Draft, findValue, namesValue, occurrencesOf } from '../../../refactor/index.js';
import { prettyUnjudged, prettyUsage, rowOf, usageReport, valueReport } from '../../../report/index.js';
import { UserError } from '../../../util/index.js';
import { openTargets, type TargetFlags } from '../chosen-targets.js';
import { answer, displayFor } from '../output.js';

export interface RefsFlags extends TargetFlags {
  readonly format: 'pretty' | 'json';
  readonly unjudged?: boolean;
  readonly why?: boolean;
  readonly verbose?: boolean;
}

export async function runRefs(written: string | undefined, flags: RefsFlags): Promise<void> {
  if (written === undefined && !flags.unjudged)
    throw new UserError(
      'refs needs a target.',
      'Name a skill, agent, workflow or path, or use --unjudged for the whole project.',
    );
  const isValue = written !== undefined && namesValue(written) && !flags.unjudged;
  const { workspace, project, targets } = await openTargets(isValue ? undefined : written, flags);
  const { config } = workspace;
  const display = { ...displayFor(flags), withReasons: flags.why };
  if (flags.unjudged) {
    const unjudged = unjudgedIn(project, targets).map((one) =>
      rowOf(project, one, project.moduleOf(one.file)?.name ?? null),
    );
    return answer(flags.format, { unjudged }, () => prettyUnjudged(unjudged, display));
  }
  const search = { draft: new Draft(project), config };
  const reports = isValue
    ? [valueReport(project, findValue(search, written, flags.module))]
    : targets.map((target) => usageReport(project, target, occurrencesOf(search, target)));
  answer(flags.format, { targets: reports }, () => reports.map((report) => prettyUsage(report, display)).join('\n\n'));
}
