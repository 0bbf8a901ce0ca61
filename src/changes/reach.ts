import type { Module } from '../layouts/model.js';
import type { Project } from '../layouts/project.js';
import type { ProjectChange } from '../lint/rule.js';
import { stringAt } from '../syntax/data.js';
import { type Document, languageOf } from '../syntax/document.js';

/** The modules that hold a changed path, or held it before. */
export function changedModules({ project, base, changed }: ProjectChange): Module[] {
  const holders = new Set(changed.flatMap((path) => [project.moduleOf(path)?.root, base.moduleOf(path)?.root]));
  const copied = new Set(project.modulesAt(changed));
  return project.modules.filter((module) => holders.has(module.root) || copied.has(module));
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
  return outwardFace(project.documents.get(path)) !== outwardFace(base.documents.get(path));
}

/** What other files can call a Markdown file by, or point to in it. */
function outwardFace(document: Document | undefined): string | undefined {
  if (!document) return undefined;
  const headings = document.outline().headings.map((heading) => heading.text);
  const anchors = document.text.match(/\b(?:id|name)=["'][^"'\n]*|\{#[^}\n]*/g);
  return JSON.stringify([stringAt(document.data, 'name'), headings, anchors]);
}
