// The kinds of summary that work on a whole project can make. `formats/summaries.ts` says what a summary is.
import { type Module, resultKey, summarisers, summaryOfModule } from '../formats/index.js';
import { type ComponentFiles, componentIn } from './components.js';
import type { Project } from './project.js';

export { resultKey };

/** @param name Must differ from the name of every other summary. */
export function componentSummary<Value>(
  name: string,
  summarise: (project: Project, component: ComponentFiles) => Value,
): (project: Project, component: ComponentFiles) => Value {
  summarisers.set(name, (project: Project, module, folder) => summarise(project, componentIn(module)(folder)));
  return (project, component) =>
    project.resultOf(resultKey(name, component.module, component.folder), () => summarise(project, component));
}

/** @param name Must differ from the name of every other summary. */
export function moduleSummary<Value>(
  name: string,
  summarise: (project: Project, module: Module) => Value,
): (project: Project, module: Module) => Value {
  return summaryOfModule(name, summarise);
}

/**
 * Some work for each of a component's files, of which an edit redoes only what read the edited file.
 * @param name Must differ from the name of every summary, and say all that the work depends on besides the project.
 */
export function resultsByFile<Value>(
  project: Project,
  name: string,
  { module, folder }: ComponentFiles,
  files: () => readonly string[],
  work: (file: string) => Value,
): ReadonlyMap<string, Value> {
  const key = resultKey(name, module, folder);
  const pieces = project.resultOf(key, () => project.piecesOf(key, files(), work));
  return new Map(pieces.map((piece) => [piece.name, piece.value]));
}

/**
 * A summary for each of a component's checked files. After an edit, only those that read the edited file are redone.
 * @param name Must differ from the name of every other summary.
 */
export function fileSummaries<Value>(
  name: string,
  summarise: (project: Project, file: string) => Value,
): (project: Project, component: ComponentFiles) => ReadonlyMap<string, Value> {
  const piecesOf = componentSummary(name, (project, { module, folder, sources }) =>
    project.piecesOf(resultKey(name, module, folder), sources, (file) => summarise(project, file)),
  );
  return (project, component) => new Map(piecesOf(project, component).map((piece) => [piece.name, piece.value]));
}
