import { planned } from './plans.js';

/** What each format's example module calls its first agent and its workflow with steps. */
export const namesIn = (format) =>
  format.startsWith('skills')
    ? { agent: 'trip-guide', workflow: 'trip-plan' }
    : { agent: 'guide', workflow: 'plan-trip' };

export const FORMATS_WITH_STEPS = ['skills', 'classic', 'registry', 'skills-installed', 'classic-installed'];

/** The files whose path or text holds the word whole. */
export const filesWith = (files, word) =>
  Object.keys(files).filter((path) => new RegExp(`(?<!\\w)${word}(?![\\w-])`).test(`${path}\n${files[path]}`));

export const fileEnding = (files, end) => files[Object.keys(files).find((path) => path.endsWith(end))];

const COMMENTS = { yaml: "# Keep 'this'\n", toml: "# Keep 'this'\n", md: "<!-- Keep 'this' -->\n" };

/** The same files as a Windows editor would save them, each with a last comment. */
export function dressed(files) {
  const dress = (path, text) => `\uFEFF${text}${COMMENTS[path.split('.').at(-1)] ?? ''}`.replaceAll('\n', '\r\n');
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, dress(path, text)]));
}

/** Plans the operations on plain and on dressed files. The two sides are equal if the dress survives. */
export function dressedAndPlain(files, operations) {
  // A manifest's hashes depend on the bytes, and a v4 tool copy would have its mark after its header.
  const kept = Object.entries(files).filter(([path]) => !/(?:files|install)-manifest|\/commands\/Trip\//.test(path));
  const plain = Object.fromEntries(kept);
  return [planned(dressed(plain), operations).files, dressed(planned(plain, operations).files)];
}
