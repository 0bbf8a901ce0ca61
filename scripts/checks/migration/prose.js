// Looks for each line and checkpoint of an old module in the files that it became. It shares no code with the migration.
import { basename } from 'node:path';
import Papa from 'papaparse';
import { fail } from '../corpus.js';

/** A path, a call or a command, which a migration may rewrite. */
const ADDRESS =
  /[\w{}.@+*-]*(?:\/[\w{}.@+*-]*)+|skill:[\w-]+|\{[\w-]+\}|[\w.-]+\.(?:md|ya?ml|xml|csv|json)\b|\b[\w]+(?:[-:]\w+)+/g;
const STOPS = [
  /<template-output/g,
  /<ask\b/g,
  /\b(?:halt|wait)\b/gi,
  /elicit: true/g,
  /advanced-elicitation/g,
  /party-mode/g,
];
/** What only told the classic installer where to put a component. */
const INSTALLER_LINE =
  /^\s*(?:id: .*(?:\/|\.md|\.yaml)|module:|hasSidecar:|webskip:|instructions: \S+$|web_bundle: \w+|name: \S+$)/;

export function wordsOf(text) {
  const plain = text
    .replace(/\\(?:n|u[\dA-Fa-f]{4}|U[\dA-Fa-f]{8})/g, ' ')
    .replace(/\\(.)/g, '$1')
    .replace(/:(?=skill:)/g, ' ')
    .replace(/&(?:amp|lt|gt|quot|apos);/g, ' ');
  return (plain.replace(ADDRESS, ' ').match(/[\p{L}\p{N}]+/gu) ?? []).join(' ');
}

/** The parts of a line that are prose, where its syntax has changed. */
function proseOf(path, line, isAgent) {
  if (basename(path) === 'module-help.csv')
    return (Papa.parse(line).data[0] ?? []).filter((cell) => /\s/.test(cell.trim()));
  if (!isAgent) return [/workflow\.ya?ml$/.test(path) ? line.replace(/^name:/, '') : line];
  const parts = line
    .replace(/^\s*(?:- )?[\w-]+:(?=\s|$)/, '')
    .replace(/^```xml/, '')
    .split(/<[^<>]*?>|or fuzzy match(?: on)?|\[\w+\]|\s#/);
  return [
    ...parts,
    ...[...line.matchAll(/\b(?:action|name|title|capabilities)="([^"#]*)"/g)].map(([, value]) => value),
  ].filter((part) => !/^\s*["']?todo["']?\s*$/.test(part));
}

export function checkProse(before, after, notes, skillOf) {
  const counts = { kept: 0, rewritten: 0, listed: 0, checkpoints: 0, stops: 0 };
  const textOf = (bytes) =>
    bytes
      .toString()
      .replace(/^\uFEFF/, '')
      .replaceAll('\r', '');
  const fresh = [...after.files]
    .filter(([path, bytes]) => !before.files.get(path)?.equals(bytes))
    .map(([path, bytes]) => ({
      path,
      bytes,
      text: textOf(bytes),
      lines: new Set(
        textOf(bytes)
          .split('\n')
          .map((line) => line.trim()),
      ),
      // A checkpoint's stop may have been put in the middle of a line.
      words: wordsOf(textOf(bytes).replace(/<ask>Checkpoint: .*?<\/ask>/g, '')),
    }));
  const skillFileOf = ({ path }) =>
    fresh.find((other) => other.path.endsWith('/SKILL.md') && path.startsWith(other.path.slice(0, -8)));
  const ranges = notes.flatMap((note) =>
    [/^(.+?):(\d+)(?:-(\d+))?: .*(?:left out|gives? way|is removed)/.exec(note)?.slice(1)].filter(Boolean),
  );
  const isListed = (path, line) =>
    ranges.some(([file, from, to = from]) => file === path && line >= from && line <= to);

  for (const [path, bytes] of before.files) {
    if (after.files.get(path)?.equals(bytes) || basename(path) === 'CHANGELOG.md') continue;
    if (bytes.includes(0)) {
      if (!fresh.some((file) => file.bytes.equals(bytes))) fail(`${path} is lost`);
      continue;
    }
    const isText = notes.some((note) => note.startsWith(`${path}:1: This agent has no`));
    const isAgent = !isText && before.module.agents.some(({ file }) => file === path);
    const text = textOf(bytes);
    const lines = text
      .split('\n')
      .map((line, index) => ({ line, number: index + 1, parts: proseOf(path, line, isAgent).map(wordsOf) }))
      .filter(({ line }) => line.trim());
    // All its lines have to be in one file, or in the SKILL.md beside that, so that no other file's text can hide a loss.
    const fateIn = (file, skill, { line, number, parts }) => {
      if (file.lines.has(line.trim())) return 'kept';
      if (isListed(path, number)) return 'listed';
      // A compiled agent's `name` was its command's, and the skill's name takes its place.
      if (isAgent && path.endsWith('.md') && line.startsWith('name:')) return 'rewritten';
      // A variable that nothing uses any more.
      if (/^(?:- `)?installed_path\b/.test(line) && !file.text.includes('{installed_path}')) return 'rewritten';
      const member = skillOf.get(`agent ${line.trim().replace(/^- /, '')}`);
      if (member && file.lines.has(`- ${member}`)) return 'rewritten';
      const has = (part) => file.words.includes(part) || skill?.words.includes(part);
      return parts.every(has) || (INSTALLER_LINE.test(line) && (isAgent || /workflow\.ya?ml$/.test(path)))
        ? 'rewritten'
        : undefined;
    };
    const score = (file) =>
      lines.filter(({ line }) => file.lines.has(line.trim())).length +
      lines.filter(({ parts }) => parts.some((part) => part.length > 20 && file.words.includes(part))).length;
    const heir =
      fresh.find((file) => file.path === path) ??
      fresh
        .filter((file) => !isAgent || file.path.endsWith('.toml'))
        .map((file) => [score(file), file])
        .sort(([a], [b]) => b - a)[0][1];
    const skill = skillFileOf(heir);
    for (const line of lines) {
      const fate = fateIn(heir, skill, line);
      if (fate) counts[fate] += 1;
      else fail(`${path}:${line.number} is not in ${heir.path}: ${line.line.trim().slice(0, 140)}`);
    }
    const unlisted = lines
      .filter(({ number }) => !isListed(path, number))
      .map(({ line }) => line)
      .join('\n');
    for (const stop of isAgent || !skill ? [] : STOPS) {
      const [old, now] = [unlisted, heir.text].map((each) => each.match(stop)?.length ?? 0);
      if (now < old) fail(`${heir.path} has ${stop.source} ${now} times, and ${path} had it ${old} times`);
      counts.stops += old;
    }
  }

  for (const file of fresh.filter(
    (each) => /(?:instructions|workflow|step)[^/]*$/.test(each.path) && skillFileOf(each),
  )) {
    const sections = file.text
      .replace(/^ *```.*?^ *```/gms, '')
      .split(/(?<!`)<template-output/)
      .slice(1);
    if (sections.some((section) => !section.includes('<ask>Checkpoint')))
      fail(`${file.path} does not stop at a checkpoint`);
    if (sections.length > 0 && !skillFileOf(file).text.includes('## Checkpoints'))
      fail(`${file.path} has checkpoints that its skill does not explain`);
    counts.checkpoints += sections.length;
  }
  return counts;
}
