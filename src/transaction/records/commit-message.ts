import type { AuditRecord } from '../../checkpoints/index.js';
import { oneLine, plural, unique } from '../../util/index.js';

const MAX_MODULES_NAMED = 3;
const FULL_WIDTH_OFFSET = 0xfee0;

/**
 * The signs with which forges, CI and release tools take orders from a commit message: `[skip ci]`, `fixes #7`, the
 * address of an issue, `@someone`, `***NO_CI***`, `+semver: major`, and the colon of a trailer such as `Release-As: 2.0.0`.
 */
const ORDER_SIGN = /\[(?!-?\d*\])|(?<!\[-?\d*)\]|[#@]|\*(?=\*)|!(?=\d)|\+(?=semver)|:(?=\/\/)|(?<=-by|-as|-checks):/gi;
const TICKET_HYPHEN = /(?<=\b(?:[A-Z][A-Z\d]+|[Gg][Hh]))-(?=\d)/g;

/** Text from a module, with look-alike signs in place of those that would make it an order. */
export function inert(text: string): string {
  return oneLine(text)
    .replace(ORDER_SIGN, (sign) => String.fromCharCode(sign.charCodeAt(0) + FULL_WIDTH_OFFSET))
    .replace(TICKET_HYPHEN, '\u2011')
    .replace(/(?<=BREAKING)[ -](?=CHANGE)/g, '\u2011');
}

/** @param subject What the user wrote for it. Their words are kept as they are, orders included. */
export function commitMessage({ id, summary, modules, operations, validation }: AuditRecord, subject?: string): string {
  const names = unique(modules.map(({ name }) => name));
  const place = names.length > MAX_MODULES_NAMED ? plural(names.length, 'module') : names.join(', ');
  const title =
    subject === undefined ? `edit-module: ${inert(`${summary} in ${place || 'the project'}`)}` : oneLine(subject);
  const components = unique(operations.map(({ target, description }) => `- ${inert(target)}: ${inert(description)}`));
  return `${title}\n\n${components.join('\n')}\n\nSession: ${id}\nValidated: ${validation.status}\n`;
}
