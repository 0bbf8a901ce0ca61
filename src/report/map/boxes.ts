// What a box says, and how much room that takes. Every colour is backed by a sign or a word.
import { printable } from '../../util/index.js';
import type { MapNode, Mark, Place } from './model.js';

/** In pixels, for the map's font, whose letters are all as wide. */
export const LETTER = 7.3;
export const LINE = 16;
export const PADDING = { x: 10, y: 6 };
const LETTERS_IN_LINE = 38;
const MAX_LINES = 3;
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}]/gu;

export const SIGNS = { checkpoint: '◆', loop: '↺', broken: '✕', added: '+', removed: '−', edited: '~' } as const;

export type Look = 'start' | 'plain' | 'checkpoint' | 'aside' | 'missing';

/** Text that a person can choose. */
export interface Link {
  readonly id: string;
  readonly lines: readonly string[];
  readonly place: Place | undefined;
  readonly mark: Mark | undefined;
  readonly isFault: boolean;
}

export interface Box extends Link {
  readonly look: Look;
  /** Stands at the right of the first line. */
  readonly aside: string;
  /** For a screen reader, and for the pointer that rests on it. */
  readonly description: string;
  /** What it calls or reads, below its name. */
  readonly notes: readonly Link[];
  readonly width: number;
  readonly height: number;
}

export interface BoxExtras {
  readonly notes?: readonly Link[];
  readonly look?: Look;
  readonly loops?: boolean;
  readonly broken?: number;
}

export function boxOf(node: MapNode, { notes = [], look = lookOf(node), loops, broken }: BoxExtras = {}): Box {
  const { id, place, mark, checkpoint, tokens, lostCheckpoint } = node;
  const isMissing = node.kind === 'missing';
  const lines = wrapped(`${mark ? `${SIGNS[mark]} ` : ''}${isMissing ? `${SIGNS.broken} ` : ''}${node.label}`);
  const aside = [
    broken && `${SIGNS.broken}${broken}`,
    loops && SIGNS.loop,
    checkpoint && SIGNS.checkpoint,
    tokens !== undefined && inThousands(tokens),
  ]
    .filter(Boolean)
    .join(' ');
  const description = [
    node.label,
    mark,
    isMissing && 'does not exist',
    broken && `${broken} broken`,
    loops && 'has a loop',
    checkpoint && 'stops for a person',
    tokens !== undefined && `about ${tokens} tokens`,
    place && `${place.file}:${place.line}`,
  ].filter(Boolean);
  const all = lostCheckpoint
    ? [{ ...noteOf(node, `${SIGNS.broken} lost a checkpoint`), isFault: true }, ...notes]
    : notes;
  const rows = [`${lines[0]}  ${aside}`, ...lines, ...all.flatMap((note) => note.lines)];
  const width = Math.ceil(Math.max(...rows.map(lettersIn)) * LETTER) + 2 * PADDING.x;
  const height = (rows.length - 1) * LINE + 2 * PADDING.y;
  const isFault = Boolean(broken);
  return {
    id,
    lines,
    place,
    mark,
    isFault,
    look,
    aside,
    description: description.join(', '),
    notes: all,
    width,
    height,
  };
}

export function noteOf({ id, place, kind }: MapNode, text: string, mark?: Mark): Link {
  return { id, lines: wrapped(mark ? `${SIGNS[mark]} ${text}` : text), place, mark, isFault: kind === 'missing' };
}

function lookOf({ kind, checkpoint }: MapNode): Look {
  if (kind === 'missing') return 'missing';
  if (checkpoint) return 'checkpoint';
  if (kind === 'entry' || kind === 'agent') return 'start';
  return kind === 'external' || kind === 'file' ? 'aside' : 'plain';
}

function inThousands(tokens: number): string {
  return `${Math.max(0.1, tokens / 1000).toFixed(tokens < 10_000 ? 1 : 0)}k`;
}

export function lettersIn(text: string): number {
  return [...text].length + (text.match(WIDE)?.length ?? 0);
}

/** Breaks after a space, a hyphen or a slash where it can. */
function wrapped(text: string): string[] {
  const lines = [''];
  for (const word of printable(text).match(/[^\s/-]{1,18}[/-]?\s*|[/-]\s*/gu) ?? []) {
    const longer = `${lines.at(-1)}${word.replace(/\s+$/, ' ')}`;
    if (lettersIn(longer.trimEnd()) <= LETTERS_IN_LINE) lines[lines.length - 1] = longer;
    else if (lines.length < MAX_LINES) lines.push(word);
    else return lines.map((line, index) => line.trimEnd() + (index === MAX_LINES - 1 ? '…' : ''));
  }
  return lines.map((line) => line.trimEnd());
}
