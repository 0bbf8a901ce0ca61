import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Location, Position, Range, TextEdit } from 'vscode-languageserver';
import type { Range as FindingRange } from '../../lint/index.js';
import type { TextEdit as CleanEdit, Position as CleanPosition, Document, Span } from '../../syntax/index.js';
import { lineAround } from '../../syntax/index.js';
import { projectPath, realPathOf } from '../user-paths.js';
import type { TextDocument } from './protocol.js';

export const BOM = '\uFEFF';

/** Undefined for anything but a local file, such as an untitled buffer or one side of a diff. */
export function fileOf(uri: string): string | undefined {
  try {
    return resolve(fileURLToPath(uri));
  } catch {
    return undefined;
  }
}

/** Converts between one project's paths and offsets, and the protocol's URIs and positions. Both count in UTF-16. */
export class Places {
  constructor(
    readonly root: string,
    private readonly buffers: ReadonlyMap<string, TextDocument>,
  ) {}

  /** A file that is opened through a link stands for the one that the link leads to. */
  pathOf(uri: string): string | undefined {
    const file = fileOf(uri);
    return file === undefined ? undefined : projectPath(realPathOf(this.root), realPathOf(file));
  }

  /** Editors differ in what they percent-encode, so an open file keeps the URI that it came with. */
  uriOf(path: string): string {
    const open = this.buffers.get(path);
    if (open) return open.uri;
    const spellings = [path, path.normalize('NFD')].map((spelling) => join(this.root, spelling));
    return pathToFileURL(spellings.find(existsSync) ?? join(this.root, path)).href;
  }

  /** Null for a file that is not open. */
  versionOf(path: string): number | null {
    return this.buffers.get(path)?.version ?? null;
  }

  offsetIn(document: Document, { line, character }: Position): number {
    const { text, path } = document;
    const start = Math.min(document.lines().offsetOf({ line: line + 1, column: 1 }), text.length);
    return Math.min(start + Math.max(0, character - this.markBefore(path, line)), lineAround(text, start).end);
  }

  rangeOf(path: string, { line, column, endLine, endColumn }: FindingRange): Range {
    return {
      start: this.positionOf(path, { line, column }),
      end: this.positionOf(path, { line: endLine, column: endColumn }),
    };
  }

  rangeIn(document: Document, { start, end }: Span): Range {
    const at = (offset: number): Position => this.positionOf(document.path, document.lines().positionOf(offset));
    return { start: at(start), end: at(end) };
  }

  locationOf(document: Document, span: Span): Location {
    return { uri: this.uriOf(document.path), range: this.rangeIn(document, span) };
  }

  /** New lines end as the file's first line does. */
  editsIn(document: Document, edits: readonly CleanEdit[]): TextEdit[] {
    const lineEnd = /\r\n?|\n/.exec(Buffer.from(document.bytes).toString())?.[0] ?? '\n';
    return edits.map((edit) => ({ range: this.rangeIn(document, edit), newText: edit.text.replaceAll('\n', lineEnd) }));
  }

  private positionOf(path: string, { line, column }: CleanPosition): Position {
    return { line: line - 1, character: column - 1 + this.markBefore(path, line - 1) };
  }

  /** A few editors leave the byte order mark in the buffer, where it takes up a column. */
  private markBefore(path: string, line: number): number {
    return line === 0 && this.buffers.get(path)?.getText().startsWith(BOM) ? 1 : 0;
  }
}
