import { InvalidArgumentError, Option } from 'commander';

export const configOption = (): Option => new Option('--config <file>', 'read this in place of .bmad-lint.yaml');

export const presetOption = (): Option =>
  new Option('--preset <name>', 'the set of default severities').choices(['recommended', 'strict']);

export const verboseOption = (): Option => new Option('--verbose', 'in a terminal, list everything and sum up nothing');

/** The first format is the default. */
export const formatOption = (...formats: [string, ...string[]]): Option =>
  new Option('--format <name>', 'the form of the output').choices(formats).default(formats[0]);

export function wholeNumber(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError('It must be a whole number, 0 or more.');
  return Number(value);
}
