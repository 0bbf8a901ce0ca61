// Estimates of how much of an agent's context a component takes.

import { CUSTOMIZE_FILE } from '../../formats/index.js';
import type { Document } from '../../syntax/index.js';
import { loadTokenx, memoizeWeak, total } from '../../util/index.js';
import { changedModules, type ProjectChange } from '../change.js';
import type { Project } from '../project.js';
import { heaviestRun } from './heaviest-run.js';
import { loadingOf, type Runnable, runnablesOf } from './loads.js';

export interface FileCost {
  readonly path: string;
  readonly tokens: number;
  /** It is loaded on starting the component. */
  readonly entry: boolean;
}

export interface Cost {
  readonly name: string;
  readonly module: string;
  /** The tokens that are loaded on starting it. */
  readonly entry: number;
  /** The most tokens along any one path through it, with each file counted once. */
  readonly run: number;
  /** The files of that path, the heaviest first. */
  readonly files: readonly FileCost[];
}

export interface CostChange {
  readonly before: Cost | undefined;
  readonly after: Cost | undefined;
}

export function tokensIn(text: string): number {
  return loadTokenx().estimateTokenCount(text);
}

/** A script prints the values of a skill's settings, and the agent never sees their comments. */
const tokensOf = memoizeWeak(({ text, path }: Document) =>
  tokensIn(path.endsWith(CUSTOMIZE_FILE) ? text.replace(/^#.*\n+/gm, '') : text),
);

export function costOf(project: Project, runnable: Runnable): Cost {
  const weigh = (file: string): number => {
    const document = project.documents.get(file);
    return document ? tokensOf(document) : 0;
  };
  const loading = loadingOf(project, runnable);
  const files = heaviestRun(runnable.file, loading, weigh)
    .map((path) => ({ path, tokens: weigh(path), entry: loading.opening.includes(path) }))
    .sort((a, b) => b.tokens - a.tokens);
  const [entry, run] = [total(loading.opening, weigh), total(files, ({ tokens }) => tokens)];
  return { name: runnable.name, module: runnable.module.name, entry, run, files };
}

/** The components whose cost a change alters, the largest difference first. */
export function changedCosts(change: ProjectChange): CostChange[] {
  const { project, base, renames } = change;
  const modules = changedModules(change);
  const roots = new Set(modules.map(({ root }) => root));
  const earlier = [
    ...base.modules.filter(({ root }) => roots.has(root)),
    ...changedModules({ ...change, project: base }),
  ];
  const unmatched = new Map(
    earlier.flatMap((module) => runnablesOf(module)).map((old) => [renames.get(old.file) ?? old.file, old]),
  );
  const kept = modules
    .flatMap((module) => runnablesOf(module))
    .map((now): CostChange => {
      const old = unmatched.get(now.file);
      unmatched.delete(now.file);
      return { before: old && costOf(base, old), after: costOf(project, now) };
    });
  const removed = [...unmatched]
    .filter(([file]) => !project.files.isFile(file))
    .map(([, old]): CostChange => ({ before: costOf(base, old), after: undefined }));
  const sizeOf = ({ before, after }: CostChange): number => Math.abs((after?.run ?? 0) - (before?.run ?? 0));
  return [...kept, ...removed]
    .filter((each) => sizeOf(each) > 0 || each.before?.entry !== each.after?.entry)
    .sort((a, b) => sizeOf(b) - sizeOf(a));
}
