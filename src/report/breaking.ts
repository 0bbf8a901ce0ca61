// What has changed for a module's users: for the terminal, for programs and for release notes.
import { describeChange, type ModuleChanges, type SurfaceChange, stepFor } from '../surface/index.js';
import { type Display, markdownCode, plural, printable, summedUp } from '../util/index.js';
import { githubText } from './markdown-text.js';

export interface JudgedModule extends ModuleChanges {
  /** Its version in the base, and now. */
  readonly from: string | undefined;
  readonly to: string | undefined;
  /** False if it has a breaking change that its version does not tell of. */
  readonly admitted: boolean;
}

export interface BreakingReport {
  readonly base: string;
  readonly modules: readonly JudgedModule[];
}

const GROUPS: readonly (readonly [string, (change: SurfaceChange) => boolean])[] = [
  ['Breaking changes', ({ breaking }) => breaking],
  ['Added', ({ breaking, change }) => !breaking && change === 'added'],
  ['Changed', ({ breaking, change }) => !breaking && change !== 'added'],
];

const MAX_CHANGES = 15;

function groupsOf({ changes }: ModuleChanges): { title: string; changes: SurfaceChange[] }[] {
  return GROUPS.map(([title, has]) => ({ title, changes: changes.filter(has) })).filter(
    ({ changes }) => changes.length > 0,
  );
}

/** A change, what it does and what to do about it, in one paragraph. */
export function changeInWords(change: SurfaceChange): string {
  return [describeChange(change), change.effect, change.upgrade].filter(Boolean).join(' ');
}

export function prettyBreaking({ base, modules }: BreakingReport, display: Display): string {
  const { colors } = display;
  const described = (change: SurfaceChange): string =>
    change.breaking
      ? [
          `    ${colors.red(printable(describeChange(change)))}`,
          ...[change.effect, change.upgrade].map((sentence = '') => `      ${printable(sentence)}`),
        ].join('\n')
      : `    ${printable(changeInWords(change))}`;
  const blocks = modules
    .filter(({ bump }) => bump !== 'none')
    .map((module) => {
      const rows = groupsOf(module).flatMap(({ title, changes }) => [
        `  ${title}`,
        ...summedUp(changes.map(described), MAX_CHANGES, display),
      ]);
      const verdict = printable(verdictOf(module));
      return [
        colors.bold(printable(module.name)),
        ...rows,
        `  ${module.admitted ? verdict : colors.red(verdict)}`,
      ].join('\n');
    });
  const count = modules.flatMap(({ changes }) => changes).filter(({ breaking }) => breaking).length;
  const total = `${count === 0 ? 'No breaking changes' : plural(count, 'breaking change')} since ${printable(base)}.`;
  return `${[...blocks, total].join('\n\n')}\n`;
}

function verdictOf({ bump, from, to, admitted, root }: JudgedModule): string {
  const callsFor = `This calls for a ${stepFor(bump, from ?? '')} release`;
  if (bump !== 'major') return `${callsFor}.`;
  if (admitted) return `The step from ${from} to ${to} admits this.`;
  if (to === undefined) return `${callsFor}${root === undefined ? '' : ', and the module gives no version'}.`;
  if (from === undefined) return `${callsFor}, and the base gives no version to compare ${to} with.`;
  return `${callsFor} after ${from}, and the version is ${to}.`;
}

export function breakingJson({ base, modules }: BreakingReport): string {
  const listed = modules.map(({ name, root, baseRoot, bump, from = null, to = null, admitted, changes }) => ({
    name,
    path: (root ?? baseRoot) || '.',
    bump,
    from,
    to,
    admitted,
    changes: changes.map((change) => ({ ...change, successor: change.successor ?? null })),
  }));
  return `${JSON.stringify({ version: 1, base, modules: listed }, null, 2)}\n`;
}

export function breakingMarkdown({ base, modules }: BreakingReport): string {
  const changed = modules.filter(({ changes }) => changes.length > 0);
  const blocks = changed.flatMap((module) => [
    `## ${githubText(module.name)}`,
    ...groupsOf(module).flatMap(({ title, changes }) => [`### ${title}`, changes.map(listItem).join('\n')]),
  ]);
  return `${blocks.join('\n\n') || `No name, key or setting has changed since ${githubText(base)}.`}\n`;
}

function listItem(change: SurfaceChange): string {
  const more = [change.effect, change.upgrade].flatMap((sentence) => (sentence ? githubText(sentence) : []));
  return ['-', describeChange(change, (name) => markdownCode(printable(name))), ...more].join(' ');
}
