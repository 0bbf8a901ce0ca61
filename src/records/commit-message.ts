import { unique } from '../util/collections.js';
import { oneLine, plural } from '../util/words.js';
import type { AuditRecord } from './audit.js';

const MOST_MODULES_NAMED = 3;

export function commitMessage({ id, summary, modules, operations, validation }: AuditRecord): string {
  const names = unique(modules.map(({ name }) => name));
  const place = names.length > MOST_MODULES_NAMED ? plural(names.length, 'module') : names.join(', ');
  const subject = oneLine(`edit-module: ${summary} in ${place || 'the project'}`);
  const components = unique(operations.map(({ target, description }) => oneLine(`- ${target}: ${description}`)));
  return `${subject}\n\n${components.join('\n')}\n\nSession: ${id}\nValidated: ${validation.status}\n`;
}
