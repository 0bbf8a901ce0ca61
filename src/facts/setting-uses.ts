// Finds where a file reads an install's settings from, and which names it uses.
import type { Document, Span } from '../syntax/index.js';
import { groupBy, memoizeWeak } from '../util/index.js';
import { optionValues, scriptCallsIn } from './commands.js';

/**
 * - `module`: `_bmad/<code>/config.yaml`.
 * - `shared`: `_bmad/config.yaml`, which only a module's own setup skill writes.
 * - `central`: the TOML layers, read directly or through BMAD's scripts.
 * - `unknown`: a configuration file in another place, or one that is named through a variable.
 */
export interface SettingSource extends Span {
  readonly kind: 'module' | 'shared' | 'central' | 'unknown';
  readonly code?: string | undefined;
  /** The only parts that are asked for, such as `core` or `modules.trip.currency`. */
  readonly keys?: readonly (Span & { readonly text: string })[] | undefined;
}

const SOURCE =
  /(?:(_bmad\/)(?:([\w-]+)\/)?)?\b(?:config(\.user)?\.(?:(ya?ml)|toml)|resolve_config\.py|render_skill\.py)/g;
const NAME = /\{\{?(?:config\.(?:[\w-]+\.)*|\.)?([a-z]\w{2,80})\}|`([a-z][a-z\d]{0,40}_\w{1,60})`/g;

export const settingSourcesIn: (document: Document) => readonly SettingSource[] = memoizeWeak((document: Document) =>
  [...document.text.matchAll(SOURCE)].flatMap((match): SettingSource[] => {
    const { 0: written, 1: folder, 2: code, 3: isPersonal, 4: isYaml, index: start } = match;
    const span = { start, end: start + written.length };
    if (written.endsWith('resolve_config.py')) {
      const call = scriptCallsIn(document).find(({ script }) => script.start <= start && start < script.end);
      const keys = call && optionValues(call, '--key', '-k');
      return [{ ...span, kind: 'central', keys: keys?.length ? keys : undefined }];
    }
    if (!isYaml) return [{ ...span, kind: 'central' }];
    // The personal file is named beside the main one, and no installer writes it.
    if (isPersonal) return [];
    if (!folder) return [{ ...span, kind: 'unknown' }];
    return [code === undefined ? { ...span, kind: 'shared' } : { ...span, kind: 'module', code }];
  }),
);

/** The places where a file uses each name as a variable, or writes it alone in a code span. */
export const variableUsesIn: (
  document: Document,
) => ReadonlyMap<string, readonly (Span & { readonly name: string })[]> = memoizeWeak(({ text }: Document) =>
  groupBy(
    [...text.matchAll(NAME)].map(({ 0: whole, 1: inBraces, 2: inCode = '', index }) => {
      const name = inBraces ?? inCode;
      const end = index + whole.length - 1;
      return { start: end - name.length, end, name };
    }),
    ({ name }) => name,
  ),
);
