import { contentSpan, itemsAt, nodeAt } from '../../syntax/index.js';
import type { Questions } from '../editing.js';
import { packageAt } from './packages.js';

const LIST = ['bmod', 'config_questions'];

export const RECORD_QUESTIONS: Questions = {
  declaredBy(project, { root }) {
    const { document } = packageAt(project, root);
    return itemsAt(document?.data, ...LIST).flatMap((question, index) => {
      const key = nodeAt(question, 'key');
      if (!document || key?.type !== 'scalar') return [];
      return { ...contentSpan(key), name: String(key.value), document, path: [...LIST, index] };
    });
  },
  // Setup knows only a question and a default, both of them text.
  added(file, { name, prompt, value = '', result = '{value}', choices, scope }) {
    const question = {
      key: name,
      prompt: choices ? `${prompt} (${choices.join(', ')})` : prompt,
      default: result.replaceAll('{value}', () => String(value)),
      ...(scope === 'user' && { scope }),
    };
    return { file, path: LIST, value: question, append: true };
  },
  howToRead: (code, name) => `get it from resolve_config.py with --key modules.${code}.${name}`,
};
