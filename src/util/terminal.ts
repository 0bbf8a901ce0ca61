import picocolors from 'picocolors';

export type Colors = ReturnType<typeof picocolors.createColors>;

export const NO_COLORS: Colors = picocolors.createColors(false);

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it looks for
const CONTROL_CHARACTERS = /[\u0000-\u001f\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

/**
 * Makes text from a linted project safe for one line of a terminal or a CI log, without changing its length. A control
 * character could move the cursor, and GitHub's runner obeys `##[` anywhere and `::` at the start of a line.
 */
export function printable(text: string): string {
  return text
    .replace(CONTROL_CHARACTERS, ' ')
    .replaceAll('##[', '##［')
    .replace(/^(\s*)::/, '$1∶∶');
}
