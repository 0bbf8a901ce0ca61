import type { ArtifactLocation, Log, Region, ReportingDescriptor, Result, Fix as SarifFix } from 'sarif';
import { RULES } from '../../rules/index.js';
import {
  type Config,
  type Finding,
  type Fix,
  familyOf,
  isUpstreamNote,
  type LintResult,
  type Range,
  type RuleInfo,
  withTeamRules,
} from '../lint/index.js';
import type { Documents } from '../syntax/index.js';
import { markdownText, memoize, unique, VERSION } from '../util/index.js';
import { mostImportantFirst } from './importance.js';
import { uriOf } from './uri.js';
import { messageWithHint } from './wording.js';

/** Code scanning rejects a whole file that has more. */
const MAX_RESULTS = 25_000;

/** SARIF 2.1.0 with all that GitHub's code scanning requires. It names no category, so that the upload can. */
export function sarifReport(result: LintResult, documents: Documents, config: Pick<Config, 'custom'> = {}): string {
  const rules = withTeamRules(RULES, config);
  // Findings in upstream's files are left out, because the project's owner could not close those alerts.
  const findings = result.findings.filter((finding) => !isUpstreamNote(finding));
  const hasherOf = memoize((file: string) => lineHasher(documents.get(file)?.bytes ?? new Uint8Array()));
  const kept = findings.length > MAX_RESULTS ? mostImportantFirst(findings).slice(0, MAX_RESULTS) : findings;
  const log: Log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'bmad-lint', version: VERSION, semanticVersion: VERSION, rules: rules.map(describe) } },
        columnKind: 'utf16CodeUnits',
        results: kept.map((finding) => resultOf(finding, rules, hasherOf(finding.file)(finding.line))),
      },
    ],
  };
  return `${JSON.stringify(log, null, 2)}\n`;
}

function describe(rule: RuleInfo): ReportingDescriptor {
  const { id, name, summary, explanation, severity, kind, tags = [] } = rule;
  const help = (lead: string): string => `${lead}\n\n${explanation}\n\nFor examples, run \`bmad-lint explain ${id}\`.`;
  return {
    id,
    name,
    shortDescription: { text: summary },
    fullDescription: { text: summary },
    help: { text: help(summary), markdown: help(rule.isCustom ? markdownText(summary) : summary) },
    defaultConfiguration: severity === 'off' ? { enabled: false } : { level: severity },
    properties: { tags: unique([kind, familyOf(rule), ...tags]) },
  };
}

function resultOf(finding: Finding, rules: readonly RuleInfo[], primaryLocationLineHash: string): Result {
  const artifactLocation = { uri: uriOf(finding.file), uriBaseId: '%SRCROOT%' };
  return {
    ruleId: finding.rule,
    ruleIndex: rules.findIndex((rule) => rule.id === finding.rule),
    level: finding.severity,
    message: { text: plainMessage(messageWithHint(finding)) },
    locations: [{ physicalLocation: { artifactLocation, region: regionOf(finding) } }],
    partialFingerprints: { primaryLocationLineHash },
    ...(finding.fix?.edits[0] && { fixes: [fixOf(finding.fix, artifactLocation)] }),
  };
}

function fixOf({ description, edits }: Fix, artifactLocation: ArtifactLocation): SarifFix {
  const replacements = edits.map((edit) => ({ deletedRegion: regionOf(edit), insertedContent: { text: edit.text } }));
  return { description: { text: plainMessage(description) }, artifactChanges: [{ artifactLocation, replacements }] };
}

function regionOf({ line, column, endLine, endColumn }: Range): Region {
  return { startLine: line, startColumn: column, endLine, endColumn };
}

/** Even in plain text, SARIF reads `[text](target)` as a link and `{0}` as a placeholder. */
function plainMessage(text: string): string {
  const unlinked = text.includes('](') ? text.replace(/[\\[\]]/g, '\\$&') : text;
  return unlinked.replace(/\{\d+\}/g, '{$&}');
}

const WINDOW = 100;
const END_OF_FILE = '\uffff';

/**
 * Gives the `primaryLocationLineHash` of any line of a file. Code scanning follows an alert across commits by it, and
 * upload-sarif warns unless it equals its own: https://github.com/github/codeql-action/blob/main/src/fingerprints.ts
 */
export function lineHasher(bytes: Uint8Array): (line: number) => string {
  const text = Buffer.from(bytes).toString().replace(/\r\n?/g, '\n').replace(/[ \t]/g, '') + END_OF_FILE;
  const counts = new Map<string, number>();
  const lines: { window: string; occurrence: number }[] = [];
  let start = 0;
  for (const line of text.split('\n')) {
    const window = text.slice(start, start + WINDOW);
    const occurrence = (counts.get(window) ?? 0) + 1;
    counts.set(window, occurrence);
    lines.push({ window, occurrence });
    start += line.length + 1;
  }
  return (line) => {
    const { window, occurrence } = lines[line - 1] ?? { window: END_OF_FILE, occurrence: 1 };
    return `${hashOf(window.padEnd(WINDOW, '\0'))}:${occurrence}`;
  };
}

function hashOf(window: string): string {
  let hash = 0n;
  for (let at = 0; at < window.length; at += 1) hash = BigInt.asUintN(64, hash * 37n + BigInt(window.charCodeAt(at)));
  return hash.toString(16);
}
