import type { Severity } from '../lint/finding.js';
import type { LintResult } from '../lint/result.js';
import { NO_COLORS } from '../report/terminal.js';
import type { Documents } from '../syntax/documents.js';
import { colorsFor, writeResult } from './output.js';

export type ReportFormat = 'pretty' | 'json' | 'sarif' | 'github' | 'markdown';

export interface ReportFlags {
  readonly format: ReportFormat;
  readonly output?: string;
  readonly sarif?: string;
  readonly quiet?: boolean;
  readonly notes?: boolean;
}

/**
 * Writes the report in the chosen format to stdout or `--output`, and SARIF to `--sarif`.
 * @param documents Those of the project that was linted.
 */
export async function writeReports(result: LintResult, documents: Documents, flags: ReportFlags): Promise<void> {
  writeResult(await render(result, documents, flags), flags.output);
  if (flags.sarif !== undefined) writeResult(await render(result, documents, { format: 'sarif' }), flags.sarif);
}

async function render(result: LintResult, documents: Documents, flags: ReportFlags): Promise<string> {
  const listed = listedSeverities(flags);
  switch (flags.format) {
    case 'pretty': {
      const colors = flags.output === undefined ? colorsFor(process.stdout) : NO_COLORS;
      return (await import('../report/pretty.js')).prettyReport(result, { documents, colors, listed });
    }
    case 'json':
      return (await import('../report/json.js')).jsonReport(result);
    case 'sarif':
      return (await import('../report/sarif.js')).sarifReport(result, documents);
    case 'github':
      return (await import('../report/github.js')).githubReport(result, listed);
    case 'markdown':
      return (await import('../report/markdown.js')).markdownReport(result, listed);
  }
}

function listedSeverities({ quiet, notes }: ReportFlags): Severity[] {
  if (quiet) return ['error'];
  return notes ? ['error', 'warning', 'note'] : ['error', 'warning'];
}
