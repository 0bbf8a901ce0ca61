import { entriesAt } from '../../syntax/index.js';
import { joinPath } from '../../util/index.js';
import { MODULE_SETTINGS } from '../conventions.js';
import type { Questions } from '../editing.js';
import { manifestCopiesOf } from './copies.js';
import { settingsIn } from './settings.js';

/** The keys of `module.yaml` that are about the module itself. */
export const RESERVED_KEYS: readonly string[] = [
  'code',
  'name',
  'description',
  'version',
  'module_version',
  'author',
  'header',
  'subheader',
  'prompt',
  'default_selected',
  'agents',
  'directories',
];

/** The questions of `module.yaml`. An install has only their answers, in the module's `config.yaml`. */
export const MANIFEST_QUESTIONS: Questions = {
  declaredBy(project, module) {
    const files = module.installed ? [joinPath(module.root, MODULE_SETTINGS)] : manifestCopiesOf(project, module);
    return files
      .flatMap((file) => project.documents.get(file) ?? [])
      .flatMap((document) =>
        (module.installed ? entriesAt(document.data) : settingsIn(document.data)).map((entry) => ({
          start: entry.keySpan.start,
          end: entry.keySpan.end,
          name: entry.key,
          document,
          path: [entry.key],
        })),
      );
  },
  added(manifest, { name, prompt, value, result = '{value}', choices, scope }) {
    const select = choices && { 'single-select': choices.map((choice) => ({ value: choice, label: choice })) };
    // The renderer halts on a setting that is a number.
    const answer = typeof value === 'number' ? String(value) : value;
    const question = { prompt, ...(scope === 'user' && { scope }), ...(answer !== undefined && { default: answer }) };
    return { file: manifest, path: [name], value: { ...question, result, ...select } };
  },
  howToRead: (code, name) => `load {project-root}/_bmad/${code}/config.yaml and use {${name}}`,
};
