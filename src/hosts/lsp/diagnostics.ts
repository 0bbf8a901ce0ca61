import { isDeepStrictEqual } from 'node:util';
import type { Diagnostic, PublishDiagnosticsParams } from 'vscode-languageserver';
import { CONFIG_FILE, type Finding } from '../../lint/index.js';
import { mistakesInPlan } from '../../refactor/index.js';
import type { Document } from '../../syntax/index.js';
import { type Hint, hintText, LocatedError, type UserError } from '../../util/index.js';
import type { Analysis, Saved } from './analysis.js';
import type { Places } from './places.js';
import { DiagnosticSeverity } from './protocol.js';
import type { Session } from './session.js';

const SOURCE = 'bmad-lint';
const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  note: DiagnosticSeverity.Hint,
} as const;

export function withHint({ message, hint }: { message: string; hint?: Hint | undefined }): string {
  return hint === undefined ? message : `${message} ${hintText(hint)}`;
}

export function diagnosticOf(places: Places, finding: Finding): Diagnostic {
  const { file, severity, rule } = finding;
  const range = places.rangeOf(file, finding);
  return { range, severity: SEVERITIES[severity], code: rule, source: SOURCE, message: withHint(finding) };
}

/** Remembers what an editor was told about one project, so that it is told only what differs. */
export class Published {
  private readonly sent = new Map<string, PublishDiagnosticsParams>();
  private findings: Analysis['findings'] = new Map();
  private saved: Saved | undefined;
  private readonly edited = new Set<string>([CONFIG_FILE]);

  constructor(
    private readonly session: Session,
    private readonly send: (params: PublishDiagnosticsParams) => void,
  ) {}

  /** Makes the next update resend the file's findings even if they are the same, as the editor may have moved them. */
  noteEdit(path: string): void {
    this.edited.add(path);
  }

  update(analysis: Analysis): void {
    const { places, configFault } = this.session;
    const isReread = analysis.saved !== this.saved;
    for (const file of new Set([...analysis.findings.keys(), ...this.sent.keys(), ...this.edited, CONFIG_FILE])) {
      const isEdited = this.edited.has(file);
      if (!isEdited && !isReread && areSame(analysis.findings.get(file), this.findings.get(file))) continue;
      const version = places.versionOf(file);
      // As in a terminal, notes are too many to list, so they show only in the files that are open.
      const shown = analysis.findingsIn(file).filter(({ severity }) => severity !== 'note' || version !== null);
      const diagnostics = shown.map((finding) => diagnosticOf(places, finding));
      if (file === CONFIG_FILE && configFault) diagnostics.push(...aboutConfig(configFault));
      const plan = this.session.planAt(file);
      if (plan?.language === 'yaml') diagnostics.push(...aboutPlan(places, plan));
      const params = { uri: places.uriOf(file), ...(version !== null && { version }), diagnostics };
      this.publish(file, params, isEdited && version !== null);
    }
    this.findings = analysis.findings;
    this.saved = analysis.saved;
    this.edited.clear();
  }

  withdraw(): void {
    for (const [file, { uri }] of this.sent) this.publish(file, { uri, diagnostics: [] }, false);
  }

  private publish(file: string, params: PublishDiagnosticsParams, isAwaited: boolean): void {
    const last = this.sent.get(file);
    const isRespelled = last !== undefined && last.uri !== params.uri;
    if (isRespelled) this.send({ uri: last.uri, diagnostics: [] });
    if (isAwaited || isRespelled || !isDeepStrictEqual(last?.diagnostics ?? [], params.diagnostics)) this.send(params);
    if (params.diagnostics.length > 0) this.sent.set(file, params);
    else this.sent.delete(file);
  }
}

/** A result that was reused holds the very same findings, which makes this quick. */
function areSame(these: readonly Finding[] = [], others: readonly Finding[] = []): boolean {
  return these.length === others.length && these.every((finding, at) => finding === others[at]);
}

function aboutPlan(places: Places, plan: Document): Diagnostic[] {
  return mistakesInPlan(plan.text).map((mistake) => ({
    range: places.rangeIn(plan, mistake),
    severity: DiagnosticSeverity.Error,
    source: SOURCE,
    message: withHint(mistake),
  }));
}

/** A mistake in a file that the configuration extends is shown on the first line, with its place. */
function aboutConfig(fault: UserError): Diagnostic[] {
  const problems =
    fault instanceof LocatedError ? fault.problems : [{ place: '', message: fault.message, hint: fault.hint }];
  return problems.map(({ place, message, hint }) => {
    const isHere = place === '' || place.startsWith(`${CONFIG_FILE}:`);
    const [line = 1, column = 1] = isHere ? place.split(':').slice(1).map(Number) : [];
    const start = { line: line - 1, character: column - 1 };
    const text = withHint({ message: isHere ? message : `${place}: ${message}`, hint });
    return { range: { start, end: start }, severity: DiagnosticSeverity.Error, source: SOURCE, message: text };
  });
}
