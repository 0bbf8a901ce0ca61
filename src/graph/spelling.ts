import { isAgentYaml } from '../layouts/conventions.js';
import { extensionOf, isWithin, relativePath } from '../util/paths.js';
import type { PathReference } from './reference.js';

/** The path written so that it leads to `target`, from the same origin and in the same style, if that can be done. */
export function respell({ text, origin }: PathReference, target: string): string | undefined {
  if (!origin || (origin.base !== 'file' && !isWithin(target, origin.folder))) return undefined;
  const installedName = isAgentYaml(target) && !isAgentYaml(text) ? target.replace(/\.agent\.ya?ml$/, '.md') : target;
  const relative = relativePath(origin.folder, installedName);
  if (relative === '') return undefined;
  const dot = origin.prefix === '' && /^\.\.?\//.test(text) && !relative.startsWith('../') ? './' : '';
  const spelled = `${origin.prefix}${dot}${relative}${text.endsWith('/') && extensionOf(target) === '' ? '/' : ''}`;
  return text.includes('%20') ? spelled.replaceAll(' ', '%20') : spelled;
}
