import { spliceBytes } from '../../../syntax/index.js';
import { LAUNCHER_FILE, RUN_ANY_COPY, WRITTEN_BY_INIT } from './launcher.js';
import { existing, type InitAction, type Repository } from './repository.js';

/** Git runs the second, and not the first, when it commits a merge that had no conflicts. */
export const HOOKS = { 'pre-commit': 'commit', 'pre-merge-commit': 'merge' } as const;
export type HookName = keyof typeof HOOKS;
export const HOOK_NAMES = Object.keys(HOOKS) as HookName[];

export const HOOK_COMMAND = `sh ${LAUNCHER_FILE} --staged`;

export const huskyFile = (name: HookName): string => `.husky/${name}`;

/** Whether a line of a script, other than a comment, has this word. */
export const runs = (script: string, command: string): boolean =>
  script.split('\n').some((line) => line.replace(/(?:^|\s)#.*/, '').includes(command));

/** The command gets its own line even with lint-staged, which runs nothing for a commit that only deletes files. */
export function huskyHook(repository: Repository, name: HookName): InitAction[] {
  const file = huskyFile(name);
  const { text, bytes } = existing(repository, file) ?? { text: '', bytes: new Uint8Array() };
  if (runs(text, 'bmad-lint')) return [];
  // Add it last, so that it sees what formatters staged, but before any `exit` or `exec` that would skip it.
  const at = /^(?:exit\b|exec\s+(?![\d<>]))/m.exec(text)?.index ?? text.length;
  const added = `${at === 0 || text[at - 1] === '\n' ? '' : '\n'}${HOOK_COMMAND}\n`;
  const content = spliceBytes(bytes, [{ start: at, end: at, text: added }]);
  return [{ kind: 'write', file, content, isExecutable: true, what: `checks each ${HOOKS[name]}` }];
}

/**
 * For a clone where husky is not switched on. It needs no file of the project, so it works on every branch. It runs in a
 * subshell, so that lines which the user adds below it are run too.
 */
export function localHook(name: HookName, file: string): InitAction {
  const content = Buffer.from(`#!/bin/sh
${WRITTEN_BY_INIT} Checks each ${HOOKS[name]} in this clone.
(
[ "$HUSKY" = 0 ] && exit 0
root=$PWD
set -- --staged
${RUN_ANY_COPY}) || exit
`);
  return { kind: 'create-hook', file, content, what: `checks each ${HOOKS[name]} in this clone` };
}
