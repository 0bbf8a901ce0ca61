// The questions that are asked at a terminal. Each rejects with `PersonLeft` on Ctrl-C or Escape.

import { autocomplete, type CANCEL_SYMBOL, isCancel, log, text } from '@clack/prompts';
import { type Person, PersonLeft } from '../../refactor/index.js';
import { printable } from '../../util/index.js';

export interface Choice<Value> {
  readonly label: string;
  readonly value: Value;
  /** Choices that follow each other with the same group stand under its title. */
  readonly group?: string;
}

const TITLE = -1;

/** A numbered menu, answered with the arrow keys, a number or part of a label. */
export async function choose<Value>(message: string, choices: readonly Choice<Value>[]): Promise<Value> {
  const options = choices.flatMap(({ label, group }, index) => [
    ...(group && group !== choices[index - 1]?.group ? [{ value: TITLE, label: group, disabled: true }] : []),
    { value: index, label: printable(`${index + 1}. ${label}`) },
  ]);
  const fits = (search: string, index: number): boolean =>
    /^\d+$/.test(search)
      ? index + 1 === Number(search)
      : (choices[index]?.label.toLowerCase().includes(search.toLowerCase()) ?? false);
  const index = await autocomplete<number>({
    message: printable(message),
    options,
    filter: (search, { value }) => search === '' || (value !== TITLE && fits(search, value)),
    validate: (value) => (choices[Number(value)] ? undefined : 'Type a number, or part of a name.'),
  });
  return (choices[answered(index)] as Choice<Value>).value;
}

interface TextQuestion {
  /** The answer when nothing is typed. Without one, something must be. */
  readonly fallback?: string;
  readonly objection?: (answer: string) => string | undefined;
}

export async function askText(message: string, { fallback, objection }: TextQuestion = {}): Promise<string> {
  const read = (typed: string = ''): string | undefined => typed.trim() || fallback;
  const typed = await text({
    message: printable(message),
    placeholder: fallback,
    validate(value) {
      const answer = read(value);
      return answer === undefined ? 'Type an answer.' : objection?.(answer);
    },
  });
  return read(answered(typed)) as string;
}

/** The text must already be safe for a terminal. */
export function show(lines: string): void {
  log.message(lines);
}

export function warn(...lines: readonly (string | undefined)[]): void {
  log.warn(lines.flatMap((line) => line?.split('\n').map(printable) ?? []).join('\n'));
}

function answered<Value>(answer: Value | typeof CANCEL_SYMBOL): Value {
  if (isCancel(answer)) throw new PersonLeft('Interrupted.');
  return answer;
}

/** Asks on standard error, which leaves standard output to the result. */
export const PERSON: Person = {
  tell: (lines) => void process.stderr.write(`${lines}\n`),
  ask: async (question) => answered(await text({ message: printable(question), output: process.stderr })) ?? '',
};
