import { graphOf } from '../graph/graph.js';
import { destinationOf } from '../graph/kinds.js';
import { targetOf } from '../graph/reference.js';
import type { Module } from '../layouts/model.js';
import type { Project } from '../layouts/project.js';
import type { ProjectChange } from '../lint/rule.js';
import { stringAt } from '../syntax/data.js';
import { languageOf } from '../syntax/document.js';

/** The modules that hold a changed path, or held it before. */
export function changedModules({ project, base, changed }: ProjectChange): Module[] {
  const holders = new Set(changed.flatMap((path) => [project.moduleOf(path)?.root, base.moduleOf(path)?.root]));
  const copied = new Set(project.modulesAt(changed));
  return project.modules.filter((module) => holders.has(module.root) || copied.has(module));
}

/** Tells whether a module refers to a changed path or into a changed module. */
export function referrerTest(
  { project, changed }: ProjectChange,
  touched: ReadonlySet<Module>,
): (module: Module) => boolean {
  const paths = new Set(changed);
  const isChanged = (path: string): boolean => {
    const owner = project.moduleOf(path);
    return paths.has(path) || (owner !== undefined && touched.has(owner));
  };
  return (module) =>
    graphOf(project)
      .inModule(module)
      .flatMap((reference) => destinationOf(reference) ?? [])
      .some(isChanged);
}

/** False when the change leaves alone all that one module can see of another, so that no other needs reading. */
export function mayAffectOthers(change: ProjectChange): boolean {
  const { project, base, changed } = change;
  const rootsOf = ({ modules }: Project): string => modules.map(({ root, name }) => `${root}\0${name}`).join('\0');
  if (rootsOf(project) !== rootsOf(base)) return true;
  if (changed.some((path) => !project.files.isFile(path))) return true;
  return changed.some((path) => isVisibleEdit(path, change));
}

function isVisibleEdit(path: string, { project, base }: ProjectChange): boolean {
  const language = languageOf(path);
  const isProse = language === 'markdown' || language === 'text';
  if (!base.files.isFile(path)) return !isProse || project.moduleOf(path) !== undefined;
  if (language !== 'markdown') return !isProse;
  return outwardFace(project, path) !== outwardFace(base, path);
}

/** What a Markdown file can be called by, what can be pointed to in it, and what it takes from other modules. */
function outwardFace(project: Project, path: string): string | undefined {
  const document = project.documents.get(path);
  if (!document) return undefined;
  const headings = document.outline().headings.map((heading) => heading.text);
  const anchors = document.text.match(/\b(?:id|name)=["'][^"'\n]*|\{#[^}\n]*/g);
  // Any call may close a cycle that runs through another module.
  const outbound = graphOf(project)
    .from(path)
    .flatMap((reference) => {
      const target = targetOf(reference);
      const isOutbound = target !== undefined && project.moduleOf(target) !== project.moduleOf(path);
      return isOutbound || reference.kind === 'call' ? [reference.kind, target] : [];
    });
  return JSON.stringify([stringAt(document.data, 'name'), headings, anchors, outbound]);
}
