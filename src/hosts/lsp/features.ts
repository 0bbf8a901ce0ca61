// Answers the editor's requests about a position, and converts the answers to the protocol's types.
import type {
  ClientCapabilities,
  CodeAction,
  CompletionList,
  Hover,
  Location,
  Position,
  Range,
} from 'vscode-languageserver';
import { RULES } from '../../../rules/index.js';
import { type Finding, withTeamRules } from '../../lint/index.js';
import { githubText } from '../../report/index.js';
import { type Document, spliceBytes, type TextEdit } from '../../syntax/index.js';
import { aboutPlanAt, completionsAt, describe, isPlan, quickFixesFor, symbolAt, usesOf } from '../editor/index.js';
import type { Analysis } from './analysis.js';
import { diagnosticOf } from './diagnostics.js';
import type { Places } from './places.js';
import { CodeActionKind, CompletionItemKind } from './protocol.js';

/** Each guess is linted before it is offered, and a selection can hold any number of findings. */
const MAX_FINDINGS = 10;

const KINDS = {
  file: CompletionItemKind.File,
  folder: CompletionItemKind.Folder,
  name: CompletionItemKind.Module,
  setting: CompletionItemKind.Variable,
  anchor: CompletionItemKind.Reference,
  key: CompletionItemKind.Property,
} as const;

export interface Cursor {
  readonly client: ClientCapabilities;
  readonly analysis: Analysis;
  readonly places: Places;
  readonly document: Document;
  readonly offset: number;
}

export function definition({ analysis, places, document, offset }: Cursor): Location | null {
  const place = symbolAt(analysis.project, document, offset)?.definition;
  return place ? places.locationOf(place.document, place) : null;
}

export function references({ analysis, places, document, offset }: Cursor, withDefinition: boolean): Location[] {
  const { project, saved } = analysis;
  const { uses, definition } = usesOf(project, saved.config, document, offset);
  const all = withDefinition && definition ? [definition, ...uses] : uses;
  return all.map((place) => places.locationOf(place.document, place));
}

export function hover({ client, analysis, places, document, offset }: Cursor): Hover | null {
  const project = analysis.withEvidence();
  const inPlan = isPlan(document) ? aboutPlanAt(document, offset) : undefined;
  const symbol = symbolAt(project, document, offset);
  const paragraphs = inPlan ? [inPlan.about] : symbol ? describe(project, symbol) : [];
  const span = inPlan ?? symbol;
  if (!span || paragraphs.length === 0) return null;
  const markdown = paragraphs.map(asMarkdown).join('\n\n');
  const formats = client.textDocument?.hover?.contentFormat ?? [];
  const kind = formats.includes('markdown') ? 'markdown' : 'plaintext';
  // An editor that names no format takes a bare string, which it reads as Markdown.
  const contents =
    formats.length === 0
      ? markdown
      : ({ kind, value: kind === 'markdown' ? markdown : paragraphs.join('\n\n') } as const);
  return { contents, range: places.rangeIn(document, span) };
}

/** The project's own text stays text: no link, image or heading in it takes effect. */
function asMarkdown(paragraph: string): string {
  return githubText(paragraph).replace(/^[#+-]|(?<=^\d+)[.)]/, '\\$&');
}

export function completions({ client, analysis, places, document, offset }: Cursor): CompletionList {
  // An editor that lists its kinds falls back on a default for others. The rest know none after `Reference`.
  const takesAnyKind = client.textDocument?.completion?.completionItemKind?.valueSet !== undefined;
  const items = completionsAt(analysis.project, document, offset).map(({ text, kind, detail, ...span }) => ({
    label: text,
    kind: takesAnyKind || KINDS[kind] <= CompletionItemKind.Reference ? KINDS[kind] : CompletionItemKind.File,
    detail,
    textEdit: { range: places.rangeIn(document, span), newText: text },
  }));
  return { isIncomplete: false, items };
}

export function codeActions({ client, analysis, places, document }: Cursor, asked: Range): CodeAction[] {
  const { codeActionLiteralSupport, isPreferredSupport } = client.textDocument?.codeAction ?? {};
  if (!codeActionLiteralSupport) return [];
  const { path } = document;
  const isAsked = (finding: Finding): boolean => {
    const { start, end } = places.rangeOf(path, finding);
    return !isBefore(end, asked.start) && !isBefore(asked.end, start);
  };
  const all = analysis.findingsIn(path);
  const findingsAfter = (edits: readonly TextEdit[]): readonly Finding[] =>
    analysis.after(path, spliceBytes(document.bytes, edits)).findings.get(path) ?? [];
  return all
    .filter(isAsked)
    .slice(0, MAX_FINDINGS)
    .flatMap((finding) =>
      quickFixesFor(withTeamRules(RULES, analysis.saved.config), document, finding, findingsAfter).map(
        ({ title, edits, isCertain }) => ({
          title,
          kind: CodeActionKind.QuickFix,
          diagnostics: [diagnosticOf(places, finding)],
          ...(isPreferredSupport && { isPreferred: isCertain }),
          edit: { changes: { [places.uriOf(path)]: places.editsIn(document, edits) } },
        }),
      ),
    );
}

function isBefore(a: Position, b: Position): boolean {
  return a.line < b.line || (a.line === b.line && a.character < b.character);
}
