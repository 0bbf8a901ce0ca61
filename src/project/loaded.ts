// The last word on a dead reference, which needs the whole graph: what a prompt loads is a prompt, whatever it is called.
import {
  type Excuse,
  FILE_EXCUSES,
  handsOverAt,
  isExampleAt,
  isFollowed,
  kindOfFile,
  readingOf,
  wordingAround,
} from '../facts/index.js';
import type { Module } from '../formats/index.js';
import { isTypo, isWithin, memoize, memoizeWeak, relativePath, unique } from '../util/index.js';
import { componentAt, componentsOf } from './components.js';
import { graphOf } from './graph.js';
import type { Project } from './project.js';
import { excuseByPath, excuseOfFile, isSetAside } from './reach.js';
import { type Reference, targetOf } from './reference.js';
import { sourceAt } from './source.js';
import { componentSummary, moduleSummary } from './summaries.js';

const isOfFile = (excuse: Excuse): boolean => (FILE_EXCUSES as readonly Excuse[]).includes(excuse);

/** The reference with only the excuses that hold once it is known what loads its file. */
export function judged<One extends Reference>(project: Project, reference: One): One {
  const { file, evidence, excuses } = reference;
  const source = evidence.includes('resolved-before') ? sourceAt(project, file) : undefined;
  if (source) {
    // It worked, so it is no output and has no other owner, whatever the words around it say.
    const ofFile = excuseOfFile(source);
    const place = ofFile && !isLoaded(project)(file) ? [ofFile] : [];
    // An example may be rewritten with any made-up name, but not with a typo of the real one.
    const isExample = isExampleAt(source.document, reference) && !isTypo(reference.text, reference.replaces ?? '');
    return { ...reference, excuses: isExample ? [...place, 'specimen'] : place };
  }
  if (!excuses.some(isOfFile) || !isLoaded(project)(file)) return reference;
  return { ...reference, excuses: excuses.filter((excuse) => !isOfFile(excuse)) };
}

const isLoaded = memoizeWeak((project: Project) => memoize((file: string) => hasLoader(project, file, new Set())));

function hasLoader(project: Project, file: string, seen: Set<string>): boolean {
  const module = project.moduleOf(file);
  // JSON is written for programs, which resolve its paths against folders of their own choosing.
  if (!module || seen.has(file) || file.endsWith('.json')) return false;
  seen.add(file);
  const component = componentAt(module, file);
  const runs = (loader: string): boolean => {
    const source = sourceAt(project, loader);
    return source !== undefined && (excuseOfFile(source) === undefined || hasLoader(project, loader, seen));
  };
  const inside = graphOf(project).inComponent(component);
  if (inside.some((one) => targetOf(one) === file && loads(project, one) && runs(one.file))) return true;
  const { folder } = component;
  const isWhole = folder !== undefined && isSetAside(folder) && !kindOfFile(relativePath(folder, file));
  return loadedAcross(project, module).some((path) => path === file || (isWhole && isWithin(path, folder)));
}

/** A link or a mention only points to a file. A template is a prompt only if control is handed to it. */
function loads(project: Project, reference: Reference): boolean {
  const document = project.documents.get(reference.file);
  const target = targetOf(reference) ?? '';
  const module = project.moduleOf(target);
  if (!document || !module || !isFollowed(reference) || !reference.excuses.every(isOfFile)) return false;
  if (excuseByPath(module, target) === 'template') return handsOverAt(document, reference);
  return reference.field !== undefined || readingOf(wordingAround(document.text, reference)) === 'order';
}

const loadedFrom = componentSummary('loaded from', (project, component) =>
  unique(
    graphOf(project)
      .inComponent(component)
      .flatMap((reference) => {
        const target = targetOf(reference);
        const isOutside = target !== undefined && !component.holds(target);
        return isOutside && reference.excuses.length === 0 && loads(project, reference) ? target : [];
      }),
  ).sort(),
);

/** The files that one skill, workflow or agent of the module loads from outside its own folder. */
const loadedAcross: (project: Project, module: Module) => string[] = moduleSummary('loaded across', (project, module) =>
  unique(componentsOf(module).flatMap((component) => loadedFrom(project, component))),
);
