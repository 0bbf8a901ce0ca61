import type { Project } from '../../layouts/project.js';
import { isWithin, joinPath, relativePath } from '../../util/paths.js';

/** Where the installer puts a file or folder: below `_bmad/`, or in v4 below the project's root. */
export function installedPath(project: Project, path: string): string | undefined {
  const module = project.moduleOf(path);
  if (!module || module.layout === 'codemachine') return undefined;
  if (module.install && isWithin(path, module.install.folder)) return relativePath(module.install.folder, path);
  if (!isWithin(path, module.root)) return undefined;
  const inside = relativePath(module.root, path);
  if (module.layout === 'v4') return joinPath(`.${module.name}`, inside);
  const sidecar = /[^/]+-sidecar(?:\/.*)?$/.exec(inside)?.[0];
  return sidecar === undefined ? joinPath(module.name, inside) : `_memory/${sidecar}`;
}
