import { isUpstream } from '../formats/index.js';
import { type Document, lineAround, type Span } from '../syntax/index.js';
import type { Finding, Range, Severity } from './finding.js';
import {
  adviceOf,
  type ModuleScope,
  type Problem,
  type Rule,
  type RuleInfo,
  type Scope,
  type Suppression,
} from './rule.js';
import { basisOf, enabledRules, levelOf } from './severity.js';
import { suppressionsCovering } from './suppressions.js';

/** What the rules of one scope found. */
export interface Outcome {
  readonly findings: Finding[];
  /** Findings about suppressions that silenced nothing in this scope. They are dropped if another scope used them. */
  readonly unlessUsed: { readonly suppression: string; readonly finding: Finding }[];
  readonly usedSuppressions: string[];
  /** The numbers of compliance checks that applied and that passed. */
  applicable: number;
  passed: number;
  files: number;
}

const TOP_OF_FILE: Range = { line: 1, column: 1, endLine: 1, endColumn: 1 };

export function checkModule(rules: readonly Rule[], scope: ModuleScope): Outcome {
  return check(rules, scope, (rule) => rule.checkModule?.(scope));
}

export function checkComponent(rules: readonly Rule[], scope: Scope): Outcome {
  const outcome = check(rules, scope, (rule) => rule.checkComponent?.(scope));
  const used = new Set(outcome.usedSuppressions);
  for (const rule of rules) {
    for (const problem of rule.checkSuppressions?.(scope, rules) ?? []) {
      const suppression = keyOf(problem.file, problem.span);
      const finding = used.has(suppression) ? undefined : findingFor(rule, problem, scope, outcome);
      if (finding) outcome.unlessUsed.push({ suppression, finding });
    }
  }
  return { ...outcome, files: scope.component.sources.length };
}

function check(rules: readonly Rule[], scope: ModuleScope, run: (rule: Rule) => Problem[][] | undefined): Outcome {
  const outcome: Outcome = { findings: [], unlessUsed: [], usedSuppressions: [], applicable: 0, passed: 0, files: 0 };
  for (const rule of enabledRules(rules, scope)) {
    for (const problems of run(rule) ?? []) {
      const findings = problems.flatMap((problem) => findingFor(rule, problem, scope, outcome) ?? []);
      for (const finding of findings) outcome.findings.push(finding);
      if (rule.kind !== 'compliance') continue;
      outcome.applicable += 1;
      if (findings.length === 0) outcome.passed += 1;
    }
  }
  return outcome;
}

/** Undefined when the configuration or a comment silences the problem. */
function findingFor(rule: Rule, problem: Problem, scope: ModuleScope, outcome: Outcome): Finding | undefined {
  const { project, module, config } = scope;
  if (project.isIgnored(problem.file)) return undefined;
  const severity = levelOf(rule, problem, config, module);
  const basis = basisOf(rule, problem, module);
  const document = project.documents.get(problem.file);
  const finding = toFinding(rule, { ...problem, basis }, severity === 'off' ? 'note' : severity, document);
  const suppressions = document ? suppressionsCovering(document, rule, finding.line) : [];
  for (const suppression of suppressions) outcome.usedSuppressions.push(keyOf(problem.file, suppression));
  if (severity === 'off' || suppressions.length > 0) return undefined;
  if (rule.forOwner || !isUpstream(project, problem.file)) return finding;
  const { fix: _, ...unmended } = finding;
  return { ...unmended, upstream: true };
}

function keyOf(file: string, { start, selector }: Suppression): string {
  return `${start} ${selector} ${file}`;
}

/** Turns a rule's offsets into lines and columns. `document` is absent for a file that is missing or unreadable. */
export function toFinding(
  rule: RuleInfo,
  problem: Problem,
  severity: Severity,
  document: Document | undefined,
): Finding {
  const { file, span, message, hint, fix, cause, subject = message } = problem;
  const range = document ? rangeOf(document, span ?? lineAround(document.text, 0)) : TOP_OF_FILE;
  const edits = document && fix?.edits.map((edit) => ({ ...rangeOf(document, edit), text: edit.text }));
  return {
    rule: rule.id,
    name: rule.name,
    severity,
    basis: basisOf(rule, problem),
    kind: rule.kind,
    file,
    ...range,
    message,
    ...adviceOf(hint),
    ...(fix && edits ? { fix: { description: fix.description, edits } } : {}),
    ...(cause === undefined ? {} : { cause }),
    subject,
  };
}

function rangeOf(document: Document, { start, end }: Span): Range {
  const lines = document.lines();
  const last = lines.positionOf(Math.min(end, document.text.length));
  return { ...lines.positionOf(start), endLine: last.line, endColumn: last.column };
}
