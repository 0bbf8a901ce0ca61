import { compiledPath, isAgentYaml, isSkillFileName, sourcePath } from '../formats/index.js';
import { baseName, extensionOf, isWithin, relativePath } from '../util/index.js';
import type { PathReference } from './reference.js';

/**
 * Rewrites a path so that it leads to `target`, from the same origin and in the same style. Undefined if that is
 * impossible.
 */
export function respell({ text, origin }: PathReference, target: string): string | undefined {
  if (!origin || (origin.base !== 'file' && !isWithin(target, origin.folder))) return undefined;
  const relative = relativePath(origin.folder, namedAs(text, target));
  if (relative === '') return undefined;
  const dot = origin.prefix === '' && /^\.\.?\//.test(text) && !relative.startsWith('../') ? './' : '';
  const spelled = `${origin.prefix}${dot}${relative}${text.endsWith('/') && extensionOf(target) === '' ? '/' : ''}`;
  return text.includes('%20') ? spelled.replaceAll(' ', '%20') : spelled;
}

/** An agent is `x.agent.yaml` in source and `x.md` once installed. A rewritten path keeps the form that it had. */
function namedAs(text: string, target: string): string {
  if (isSkillFileName(baseName(target))) return target;
  return isAgentYaml(text) ? sourcePath(target) : compiledPath(target);
}
