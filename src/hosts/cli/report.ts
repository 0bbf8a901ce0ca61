import type { Config, LintResult, Severity } from '../../lint/index.js';
import {
  githubReport,
  gitlabReport,
  jsonReport,
  markdownReport,
  prettyReport,
  sarifReport,
} from '../../report/index.js';
import type { Documents } from '../../syntax/index.js';
import { fitted, PLAIN_DISPLAY } from '../../util/index.js';
import { displayFor, writeResult } from './output.js';

export type ReportFormat = 'pretty' | 'json' | 'sarif' | 'github' | 'gitlab' | 'markdown';

export interface ReportFlags {
  readonly format: ReportFormat;
  readonly output?: string;
  readonly sarif?: string;
  readonly quiet?: boolean;
  readonly notes?: boolean;
  readonly verbose?: boolean;
}

/** What was linted. */
interface Subject {
  readonly documents: Documents;
  readonly config: Config;
}

/**
 * Writes the report in the chosen format to stdout or `--output`, and SARIF to `--sarif`.
 * @param forPeople What the `pretty` format shows in place of `result`.
 */
export function writeReports(
  result: LintResult,
  subject: Subject,
  flags: ReportFlags,
  forPeople: LintResult = result,
): void {
  writeResult(render(flags.format === 'pretty' ? forPeople : result, subject, flags), flags.output);
  if (flags.sarif !== undefined) writeResult(render(result, subject, { format: 'sarif' }), flags.sarif);
}

function render(result: LintResult, { documents, config }: Subject, flags: ReportFlags): string {
  const listed = listedSeverities(flags);
  switch (flags.format) {
    case 'pretty': {
      const display = flags.output === undefined ? displayFor(flags) : PLAIN_DISPLAY;
      return fitted(prettyReport(result, { ...display, documents, listed }), display.width);
    }
    case 'json':
      return jsonReport(result);
    case 'sarif':
      return sarifReport(result, documents, config);
    case 'github':
      return githubReport(result, listed);
    case 'gitlab':
      return gitlabReport(result, listed);
    case 'markdown':
      return markdownReport(result, listed);
  }
}

function listedSeverities({ quiet, notes }: ReportFlags): Severity[] {
  if (quiet) return ['error'];
  return notes ? ['error', 'warning', 'note'] : ['error', 'warning'];
}
