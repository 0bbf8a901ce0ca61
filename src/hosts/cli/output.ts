import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import picocolors from 'picocolors';
import { type Colors, type Display, fitted, messageOf, printable, UserError } from '../../util/index.js';

/** picocolors' own detection would colour a pipe whenever CI is set. */
function colorsFor(stream: NodeJS.WriteStream): Colors {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const isForced = FORCE_COLOR !== undefined && FORCE_COLOR !== '0';
  return picocolors.createColors(!NO_COLOR && (isForced || (stream.isTTY === true && TERM !== 'dumb')));
}

/** The width that `COLUMNS` or the terminal gives. A pipe has none, so that `grep` sees whole lines. */
export function columnsOf(stream: NodeJS.WriteStream): number {
  return Number(process.env.COLUMNS) || (stream.isTTY && (stream.columns || 80)) || Number.POSITIVE_INFINITY;
}

/** How to show a result on stdout. Long lists are summed up only where a person is looking. */
export function displayFor({ verbose }: { readonly verbose?: boolean | undefined } = {}): Display {
  const width = columnsOf(process.stdout);
  return { colors: colorsFor(process.stdout), width, isBrief: !verbose && Number.isFinite(width) };
}

/** Writes a result that is for people. */
export function show(text: string): void {
  process.stdout.write(fitted(text, columnsOf(process.stdout)));
}

/** Writes a result that is for programs. */
export function writeJson(json: object): void {
  writeResult(`${JSON.stringify({ version: 1, ...json }, null, 2)}\n`);
}

/** Writes a result in the format that was asked for. */
export function answer(format: string, json: object, pretty: () => string): void {
  if (format === 'json') writeJson(json);
  else show(`${pretty()}\n`);
}

/** A command's result goes to stdout, or to the file that the user named. */
export function writeResult(text: string, file?: string): void {
  if (file === undefined) {
    process.stdout.write(text);
    return;
  }
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  } catch (error) {
    throw new UserError(`Cannot write ${file}: ${messageOf(error)}`, 'Choose another path for the report.');
  }
}

/** Everything that is not the result goes to stderr. */
export function say(message: string): void {
  process.stderr.write(`${fitted(message.split('\n').map(printable).join('\n'), columnsOf(process.stderr))}\n`);
}
