import { isPluginFile, type Module, moduleForPluginFile, pluginFilesOf } from '../formats/index.js';
import { spanAt } from '../syntax/index.js';
import { compareText, groupBy, lazy, memoize, memoizeWeak, unique } from '../util/index.js';
import { anchorReferencesIn } from './anchors.js';
import { type ComponentFiles, componentAt, componentsOf } from './components.js';
import { destinationOf } from './kinds.js';
import { nameReferencesIn } from './name-references.js';
import { pathReferencesIn } from './path-references.js';
import type { Project } from './project.js';
import { type Reference, targetOf } from './reference.js';
import { listedReferences, pluginReferences } from './registrations.js';
import { type Source, sourceAt } from './source.js';
import { fileSummaries } from './summaries.js';

/** Who refers to what. A component is read when one of its files is first asked about. */
export interface Graph {
  /** A file's references, in the order of the text. It works for any file of a module, even one that is not checked. */
  from(file: string): readonly Reference[];
  /**
   * The references in a component's checked files. A module's entries in a plugin list belong to the component that
   * holds the list.
   */
  inComponent(component: ComponentFiles): readonly Reference[];
  inModule(module: Module): readonly Reference[];
  /** The references from all modules that resolve to exactly this file or folder. */
  to(path: string): readonly Reference[];
}

export const graphOf: (project: Project) => Graph = memoizeWeak((project: Project): Graph => {
  const byFile = memoize((component: ComponentFiles) => referencesByFile(project, component));
  const from = memoize((file: string): readonly Reference[] => {
    const module = project.moduleOf(file);
    const isChecked = module !== undefined && module.roleOf(file) !== 'unchecked';
    return (isChecked ? byFile(componentAt(module, file)).get(file) : undefined) ?? referencesAt(project, file);
  });
  const inComponent = memoize(({ module, sources, holds }: ComponentFiles): readonly Reference[] => {
    const listed = pluginFilesOf(project, module).filter(holds).flatMap(from);
    return unique([
      ...sources.flatMap(from),
      ...listed.filter(
        (reference) => moduleForPluginFile(project, reference.file, destinationOf(reference)) === module,
      ),
    ]);
  });
  const inModule = memoize((module: Module): readonly Reference[] =>
    componentsOf(module)
      .flatMap(inComponent)
      .sort((a, b) => compareText(a.file, b.file)),
  );
  const inbound = lazy(() => groupBy(project.modules.flatMap(inModule), targetOf));
  return { from, inComponent, inModule, to: (path) => inbound().get(path) ?? [] };
});

const referencesByFile = fileSummaries('references', referencesAt);

function referencesAt(project: Project, file: string): Reference[] {
  const lost = project.lost.get(file);
  const written = writtenAt(project, file);
  return lost ? [...new Map([...written, ...lost].map((one) => [one.start, one])).values()].sort(byPosition) : written;
}

function writtenAt(project: Project, file: string): Reference[] {
  if (isPluginFile(file)) return pluginReferences(project, file);
  const source = sourceAt(project, file);
  return source ? referencesIn(source) : [];
}

export function referencesIn(source: Source): Reference[] {
  const listed = [...listedReferences(source), ...nameReferencesIn(source)].sort(byPosition);
  const paths = pathReferencesIn(source).filter(({ start }) => !spanAt(listed, start));
  return [...listed, ...paths, ...anchorReferencesIn(source, paths)].sort(byPosition);
}

function byPosition(a: Reference, b: Reference): number {
  return a.start - b.start;
}
