import type { Finding } from '../lint/finding.js';
import type { Summary } from '../lint/result.js';
import { plural } from '../util/words.js';

export function titleOf({ rule, name }: Finding): string {
  return `${rule} ${name}`;
}

export function messageWithHint({ message, hint }: Finding): string {
  return hint === undefined ? message : `${message} ${hint}`;
}

/** As in `2 errors, 0 warnings and 1 note`. */
export function countsInWords({ errors, warnings, notes }: Summary): string {
  return `${plural(errors, 'error')}, ${plural(warnings, 'warning')} and ${plural(notes, 'note')}`;
}
