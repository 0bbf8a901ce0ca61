// A summary is what other components need to know about one component. Work that reads a summary instead of the text
// behind it is not redone after an edit that leaves the summary equal. So a summary must be small, plain data with no
// positions in it.
import type { Module } from '../formats/index.js';
import { type ComponentFiles, componentIn } from './components.js';
import { type Project, summarisers } from './project.js';

export function resultKey(name: string, module: Module, folder?: string): string {
  return [name, module.root, ...(folder === undefined ? [] : [folder])].join('\0');
}

/** @param name Must differ from the name of every other summary. */
export function componentSummary<Value>(
  name: string,
  summarise: (project: Project, component: ComponentFiles) => Value,
): (project: Project, component: ComponentFiles) => Value {
  summarisers.set(name, (project, module, folder) => summarise(project, componentIn(module)(folder)));
  return (project, component) =>
    project.resultOf(resultKey(name, component.module, component.folder), () => summarise(project, component));
}

/** @param name Must differ from the name of every other summary. */
export function moduleSummary<Value>(
  name: string,
  summarise: (project: Project, module: Module) => Value,
): (project: Project, module: Module) => Value {
  summarisers.set(name, summarise);
  return (project, module) => project.resultOf(resultKey(name, module), () => summarise(project, module));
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
    project.results.pieces(resultKey(name, module, folder), sources, (file) =>
      project.withModules(() => summarise(project, file)),
    ),
  );
  return (project, component) => new Map(piecesOf(project, component).map((piece) => [piece.name, piece.value]));
}
