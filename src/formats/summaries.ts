// A summary is what other work needs to know about a module or a part of it. Work that reads a summary instead of the
// files behind it is not redone after a change that leaves the summary equal. So a summary must be small, plain data
// with no positions in it.
import type { Module, ProjectView } from './model.js';

/** How each summary is made, by its name. Checking a stored result may need one that no work has asked for yet. */
export const summarisers = new Map<string, (project: never, module: Module, folder: string | undefined) => unknown>();

export function resultKey(name: string, module: Module, folder?: string): string {
  return folder === undefined ? `${name}\0${module.root}` : `${name}\0${module.root}\0${folder}`;
}

/** @param name Must differ from the name of every other summary. */
export function summaryOfModule<View extends ProjectView, Value>(
  name: string,
  summarise: (project: View, module: Module) => Value,
): (project: View, module: Module) => Value {
  summarisers.set(name, summarise);
  return (project, module) => project.resultOf(resultKey(name, module), () => summarise(project, module));
}
