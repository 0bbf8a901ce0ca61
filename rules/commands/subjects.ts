import { type ScriptCall, scriptCallsIn } from '../../src/facts/index.js';
import type { Scope } from '../../src/lint/index.js';
import { excuseByPath, locatePath, type Source } from '../../src/project/index.js';
import { memoizeWeak } from '../../src/util/index.js';
import { sourceDocuments } from '../subjects.js';

export interface SkillCommand extends ScriptCall {
  readonly source: Source;
  readonly file: string;
  /** The folder of the skill that runs it. */
  readonly folder: string;
}

/** The scripts that a skill tells the agent to run. */
export const skillCommands: (scope: Scope) => readonly SkillCommand[] = memoizeWeak((scope: Scope) => {
  const { project, module, component } = scope;
  if (component.skills.length === 0) return [];
  return sourceDocuments(scope).flatMap((document) => {
    const calls = scriptCallsIn(document);
    const folder = module.componentFolderOf(document.path);
    if (calls.length === 0 || folder === undefined || excuseByPath(module, document.path) !== undefined) return [];
    return calls.map((call) => ({ ...call, source: { project, module, document }, file: document.path, folder }));
  });
});

/** The file that the author means, whether or not a shell would find it. */
export function scriptOf({ source, script }: SkillCommand): string | undefined {
  const { resolution } = locatePath(source, script.text);
  return resolution.status === 'found' ? resolution.target : undefined;
}
