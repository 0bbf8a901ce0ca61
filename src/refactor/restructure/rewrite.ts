import { isBinding, kindOfFile } from '../../facts/index.js';
import { applicationAround, applicationOf, isFileList, type Module, moduleNamed } from '../../formats/index.js';
import { excuseByPath, graphOf, type Project, type Reference } from '../../project/index.js';
import { type Document, type Span, spliceText, type TextEdit } from '../../syntax/index.js';
import { relativePath } from '../../util/index.js';
import { type Place, placeAt, type SearchContext } from '../operation.js';
import { type Move, Moves } from './moves.js';
import { documentsWith, wordSpans } from './search.js';

const isInArchive = (path: string): boolean => kindOfFile(path) === 'archive';

/** What a rewrite has to tell the user. It fits into an `Outcome`. */
export interface Followed {
  readonly impact: readonly Place[];
  readonly unsure: readonly Place[];
  readonly reworded: readonly Move[];
}

/**
 * Collects the edits that go with some moves. All are made against the project as it was at the start, so names can be
 * swapped. The first edit to claim a piece of text wins, so callers make the most certain edits first.
 */
export class Rewrite {
  readonly project: Project;
  readonly moves: Moves;
  /** The files that may be affected: those that hold one of the words, and those that leave their folder. */
  readonly documents: readonly Document[];
  private readonly claims = new Map<Document, TextEdit[]>();
  private readonly mentions: [Document, Span, boolean][] = [];
  private readonly opened = new Map<string, Document | undefined>();

  constructor(
    readonly context: SearchContext,
    moves: readonly Move[],
    words: readonly string[],
  ) {
    const { draft } = context;
    this.project = draft.project;
    this.moves = new Moves(moves);
    const leaving = this.moves.areRenames ? [] : this.movedFiles().flatMap((file) => draft.readable(file) ?? []);
    this.documents = [...new Set([...documentsWith(context, words), ...leaving])];
  }

  /** A file as it was at the start. */
  open(path: string): Document | undefined {
    if (!this.opened.has(path)) this.opened.set(path, this.context.draft.readable(path));
    return this.opened.get(path);
  }

  referencesIn(document: Document): readonly Reference[] {
    return graphOf(this.project).from(document.path);
  }

  replace(document: Document, { start, end }: Span, text: string): void {
    if (this.isClaimed(document, { start, end })) return;
    const claims = this.claims.get(document) ?? [];
    claims.push({ start, end, text });
    this.claims.set(document, claims);
  }

  /** Marks text whose meaning is known and does not change. */
  keep(document: Document, span: Span): void {
    this.replace(document, span, document.slice(span));
  }

  replaceWord(document: Document, [from, to]: Move, within?: Span): void {
    for (const span of wordSpans(document.text, from, within)) this.replace(document, span, to);
  }

  /**
   * Lists the text as a mention to check by hand, unless an edit claims it. With `evenIfKept`, it is listed unless an
   * edit really changes it.
   */
  list(document: Document, span: Span, evenIfKept = false): void {
    this.mentions.push([document, span, evenIfKept]);
  }

  /** How a span will read with the edits so far. */
  textAfter(document: Document, { start, end }: Span): string {
    const inside = (this.claims.get(document) ?? []).filter((edit) => edit.start >= start && edit.end <= end);
    const shifted = inside.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
    return spliceText(document.slice({ start, end }), shifted);
  }

  movedFiles(): string[] {
    const { files } = this.project;
    return [...new Set(this.moves.pairs.flatMap(([from]) => (files.isFile(from) ? [from] : files.below(from))))];
  }

  /** The edits that change something, and the mentions that no edit covers. */
  settle(): { rewritten: Map<Document, TextEdit[]>; listed: [Document, Span][] } {
    const rewritten = new Map<Document, TextEdit[]>();
    for (const [document, claims] of this.claims) {
      const edits = claims.filter((edit) => edit.text !== document.slice(edit));
      if (this.isArchived(document)) {
        for (const edit of edits) this.list(document, edit);
        this.claims.delete(document);
      } else rewritten.set(document, edits);
    }
    const open = this.mentions.filter(([document, span, evenIfKept]) =>
      this.claimsOn(document, span).every((claim) => evenIfKept && claim.text === document.slice(claim)),
    );
    return { rewritten, listed: open.map(([document, span]) => [document, span]) };
  }

  /** Makes the moves and the edits. `own` are files that count as part of the target although they stay. */
  finish(own: readonly string[] = []): Followed {
    const { draft } = this.context;
    const { rewritten, listed } = this.settle();
    const impact: Place[] = [];
    const reworded = new Map<string, string>();
    for (const [document, edits] of rewritten) {
      draft.edit(document.path, edits);
      for (const edit of edits) if (edit.text.includes('/')) reworded.set(document.slice(edit), edit.text);
      const isOutside = !this.moves.isMoved(document.path) && !own.includes(document.path);
      if (isOutside && !isFileList(document.path)) impact.push(...edits.map(({ start }) => placeAt(document, start)));
    }
    draft.moveAll(this.movedFiles().map((file) => [file, this.moves.after(file)]));
    const unsure = listed.map(([document, { start }]) => placeAt(document, start));
    return { impact: onePerLine(impact), unsure: onePerLine(unsure), reworded: [...reworded] };
  }

  isClaimed(document: Document, span: Span): boolean {
    return this.claimsOn(document, span).length > 0;
  }

  /**
   * Whether a file is an archive, which describes the past and is left alone. That does not apply if a run loads the
   * file, or if the move concerns something in an archive.
   */
  private isArchived({ path }: Document): boolean {
    const isOwn = this.moves.isMoved(path) || this.moves.pairs.some(([from]) => isInArchive(`${from}/`));
    if (isOwn || !isInArchive(pathInside(this.project, path))) return false;
    const module = this.project.moduleOf(path);
    // In a module, the file must also be one that the linter treats as a record. Otherwise the dead path would be an
    // error.
    return !module || (excuseByPath(module, path) === 'record' && !graphOf(this.project).to(path).some(isBinding));
  }

  private claimsOn(document: Document, { start, end }: Span): TextEdit[] {
    return this.claims.get(document)?.filter((claim) => claim.start < end && start < claim.end) ?? [];
  }
}

/** A file's path relative to its component or module, so that their names cannot match a pattern meant for the file. */
export function pathInside(project: Project, path: string): string {
  const module = project.moduleOf(path);
  return module ? relativePath(module.componentFolderOf(path) ?? module.root, path) : path;
}

export function onePerLine(places: readonly Place[]): Place[] {
  const sorted = places.toSorted((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1));
  return sorted.filter(({ file, line }, index) => file !== sorted[index - 1]?.file || line !== sorted[index - 1]?.line);
}

/**
 * Whether a file can mean this module. A project can hold both a module's source and an install of it, and a file
 * refers to only one of them.
 */
export function canReferTo(project: Project, file: string, owner: Module | undefined): boolean {
  if (!owner) return true;
  const reader = project.moduleOf(file);
  if (reader) return moduleNamed(project, reader, owner.name) === owner;
  // A file outside any module refers to the application that it is in.
  const around = applicationAround(project, file);
  return !owner.installed || around === undefined || around === applicationOf(owner);
}
