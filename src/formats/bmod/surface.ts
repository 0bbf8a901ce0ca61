// The surface of a BMAD 7 module: the skills that its record lists, and the questions that setup asks.
import { itemsAt, stringAt } from '../../syntax/index.js';
import { joinPath } from '../../util/index.js';
import { declaredCode, type SurfaceFormat } from '../surface.js';
import { packageAt, RETIRED_FILE } from './packages.js';

export const BMOD_SURFACE: SurfaceFormat = {
  codeOf: declaredCode,
  commandsOf: (_, { skills }) => skills.map((skill) => ({ ...skill, call: skill.name })),
  settingsOf(project, { root }) {
    const { file, document, record } = packageAt(project, root);
    if (document?.isSound === false) return undefined;
    return itemsAt(record, 'config_questions').flatMap((question) => {
      const name = stringAt(question, 'key');
      return name ? { name, file, prompt: stringAt(question, 'prompt'), value: stringAt(question, 'default') } : [];
    });
  },
  renamesOf: ({ documents }, { root }) =>
    itemsAt(documents.get(joinPath(root, RETIRED_FILE))?.data, 'renamed').map((rename) => [
      stringAt(rename, 'from') ?? '',
      stringAt(rename, 'to') ?? '',
    ]),
};
