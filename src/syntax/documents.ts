import {
  FileTooLarge,
  MAX_FILE_BYTES,
  modeInput,
  sameBytes,
  type Tree,
  textInput,
  VOLATILE_INPUT,
} from '../tree/index.js';
import { messageOf, noteInputs, UserError } from '../util/index.js';
import { Document } from './document.js';
import { cleanText } from './text.js';

const BINARY_PROBE_BYTES = 8000;
const MAX_TOTAL_MEGABYTES = 200;

export interface Unreadable {
  /** A clause that completes "The file cannot be read: ". */
  readonly cause: string;
  readonly tooLarge: boolean;
}

/** The files of one tree as documents. */
export class Documents {
  private readonly opened = new Map<string, Document | Unreadable>();
  private readonly earlier: ReadonlyMap<string, Document | Unreadable> | undefined;
  private totalBytes = 0;

  /** A file with the same bytes in `similar` is taken from there, with all that was already parsed in it. */
  constructor(
    private readonly tree: Tree,
    similar?: Documents,
  ) {
    // What `similar` never opened may still be known from the state before it.
    this.earlier = similar?.earlier ? new Map([...similar.earlier, ...similar.opened]) : similar?.opened;
  }

  /** Undefined for a file that is absent or unreadable. */
  get(path: string): Document | undefined {
    const opened = this.open(path);
    return opened instanceof Document ? opened : undefined;
  }

  unreadable(path: string): Unreadable | undefined {
    const opened = this.open(path);
    return opened instanceof Document ? undefined : opened;
  }

  /** Says that these files are about to be read, which saves a tree in git a process for each. */
  prefetch(paths: readonly string[]): void {
    this.tree.prefetch?.(paths);
  }

  isNotExecutable(path: string): boolean {
    noteInputs(modeInput(path));
    return this.tree.isNotExecutable?.(path) ?? false;
  }

  private open(path: string): Document | Unreadable {
    let opened = this.opened.get(path);
    if (!opened) {
      opened = this.load(path);
      if (opened instanceof Document) this.count(opened);
      this.opened.set(path, opened);
    }
    noteInputs(textInput(path));
    // A partial clone may fetch the missing content later, so this failure must not be cached.
    if (!(opened instanceof Document) && this.tree.idOf?.(path)) noteInputs(VOLATILE_INPUT);
    return opened;
  }

  private count({ path, bytes }: Document): void {
    this.totalBytes += bytes.length;
    if (this.totalBytes <= MAX_TOTAL_MEGABYTES * 1024 * 1024) return;
    throw new UserError(
      `The files to check hold more than ${MAX_TOTAL_MEGABYTES} MB of text, which is the limit. It was reached at ${path}.`,
      'List the folders of large data under `ignore` in .bmad-lint.yaml.',
    );
  }

  private load(path: string): Document | Unreadable {
    try {
      const bytes = this.tree.read(path);
      if (bytes.length > MAX_FILE_BYTES) throw new FileTooLarge(bytes.length);
      const earlier = this.earlier?.get(path);
      if (earlier instanceof Document && sameBytes(earlier.bytes, bytes)) return earlier;
      const zero = Buffer.prototype.indexOf.call(bytes, 0);
      if (zero > 0 && bytes.subarray(zero).every((byte) => byte === 0))
        throw new Error('it ends in zero bytes, so it may not have been written in full');
      // As in git, only the start decides. A stray zero byte further on leaves the text readable.
      if (zero >= 0 && zero < BINARY_PROBE_BYTES) throw new Error('it is binary, or text saved as UTF-16');
      return new Document(path, cleanText(bytes), bytes);
    } catch (error) {
      const cause = error instanceof TypeError ? 'it is not UTF-8' : messageOf(error);
      return { cause, tooLarge: error instanceof FileTooLarge };
    }
  }
}
