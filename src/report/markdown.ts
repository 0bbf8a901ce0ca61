import {
  countOf,
  type Finding,
  type LintResult,
  type ModuleResult,
  type Severity,
  scoreToShow,
} from '../lint/index.js';
import { mostImportantFirst } from './importance.js';
import { githubText, markdownTable } from './markdown-text.js';
import { uriOf } from './uri.js';
import { messageWithHint, titleOf, totalsInWords } from './wording.js';

export interface TableOptions {
  /** The most bytes that the table may take. */
  readonly room?: number;
  /** The address that project paths are appended to, to make links of them. */
  readonly filesUrl?: string;
}

export function markdownReport(result: LintResult, listed: readonly Severity[]): string {
  const blocks = [
    '## bmad-lint',
    totalsInWords(result),
    findingsTable(result.findings.filter(({ severity }) => listed.includes(severity))),
    modulesTable(result.modules),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

export function findingsTable(findings: readonly Finding[], { room, filesUrl }: TableOptions = {}): string {
  const rows = mostImportantFirst(findings).map((finding) => {
    const { severity, file, line } = finding;
    const place = githubText(`${file}:${line}`);
    // Without `plain`, GitHub renders a Markdown file and has no lines to point at.
    const link = filesUrl === undefined ? place : `[${place}](${filesUrl}/${uriOf(file)}?plain=1#L${line})`;
    return [severity, link, githubText(messageWithHint(finding)), titleOf(finding)];
  });
  return markdownTable(['Severity', 'Place', 'Finding', 'Rule'], rows, room);
}

export function modulesTable(modules: readonly ModuleResult[], { room }: TableOptions = {}): string {
  const rows = modules.map((module) => {
    const { name, path, layout, installed, findings } = module;
    const counts = [countOf(findings, 'error'), countOf(findings, 'warning'), scoreToShow(module) ?? ''];
    return [githubText(name), githubText(path), installed ? `${layout}, installed` : layout, ...counts.map(String)];
  });
  return markdownTable(['Module', 'Path', 'Layout', 'Errors', 'Warnings', 'Score'], rows, room);
}
