// The code under which a migrated module is installed.
import { type Module, OFFICIAL_MODULES } from '../../formats/index.js';
import type { Project } from '../../project/index.js';
import { stringAt } from '../../syntax/index.js';
import { UserError } from '../../util/index.js';
import { kebab } from '../names.js';

/** Folders whose names say nothing about the module in them. */
const ANY_FOLDER = /^(?:modules?|src|custom|[_.]?bmad)$/;

export function declaredCode({ documents }: Project, { manifest = '' }: Module): string | undefined {
  const data = documents.get(manifest)?.data;
  return stringAt(data, 'code') ?? stringAt(data, 'module', 'code');
}

/** A module at the project's root or in `src` has no folder to be named after, so its files or the user have to say. */
export function codeFor(project: Project, module: Module, prefix: string | undefined): string {
  if (declaredCode(project, module) !== undefined || !ANY_FOLDER.test(module.name)) return module.name;
  const dataIn = (file: string = '') => project.documents.get(file)?.data;
  const code = [
    prefix,
    ...['id', 'module_code'].map((key) => stringAt(dataIn(module.manifest), key)),
    ...module.agents.map(({ file }) => stringAt(dataIn(file), 'agent', 'metadata', 'module')),
  ]
    .map((name) => kebab(name ?? ''))
    .find((name) => name !== '' && name !== 'stand-alone' && !OFFICIAL_MODULES.some(({ code }) => code === name));
  if (code !== undefined) return code;
  throw new UserError(
    'The module has no code, and no folder that its skills could be named after.',
    "Give a `prefix`, which becomes its code too. It cannot be the code of one of BMAD's own modules.",
  );
}
