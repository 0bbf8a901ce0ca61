// Refuses a plan that edits files as it was told to, and still would not change the install as it should.
import { Project } from '../../project/index.js';
import type { Tree } from '../../tree/index.js';
import { baseName, folderOf, lazy, UserError } from '../../util/index.js';
import type { Draft } from '../draft.js';
import type { Effect } from './declare.js';
import { type Channel, modulesOf, predict } from './predict.js';

export interface DeclaredEffects {
  readonly effects: readonly Effect[];
  /** The project as the operation left it. */
  readonly tree: Tree;
}

const OUTCOMES: Readonly<Record<Channel, string>> = {
  install: 'be installed',
  plugin: 'be loaded with its plugin',
  help: "be in BMAD's help",
  roster: 'be among the agents',
};

const PLUGIN_HINT =
  'Put the skill where its plugin loads it, as with the field folder of `add`, or list it in the same plan.';
const INSTALL_HINT = 'Mend that first, or in the same plan. `bmad-lint modules --installed` shows what is installed.';

/**
 * An effect has to hold at the plan's end or straight after its operation, since a later one may complete it or undo it
 * on purpose.
 */
export function refuseMissingEffect({ effects, tree }: DeclaredEffects, draft: Draft): void {
  const { project, base } = draft;
  const then = lazy(() => new Project(tree, base.settings, { requested: base.requested, similar: project }));
  // A lost manifest explains whatever else is missing, so it is reported first.
  for (const effect of effects.toSorted(
    (a, b) => Number(b.part.kind === 'module') - Number(a.part.kind === 'module'),
  )) {
    const failure = failureOf(project, effect) && failureOf(then(), effect);
    if (failure) throw new UserError(failure, effect.channel === 'plugin' ? PLUGIN_HINT : INSTALL_HINT);
  }
}

function failureOf(project: Project, { part, channel, isThere }: Effect): string | undefined {
  const { kind, name } = part;
  const named = modulesOf(project, part);
  // A module with no manifest is named after a folder, so its name can change along with its skills.
  const mayBeRenamed = named.length === 0 && (kind === 'module' ? !isThere : isThere);
  const modules = mayBeRenamed ? project.modules : named;
  // The name of a skill may live on in a namesake, or in a skill that forwards it.
  if (!isThere && kind === 'skill' && project.modules.some(({ skills }) => skills.some((skill) => skill.name === name)))
    return undefined;
  const predictions = modules.map((module) => predict(project, module, part, channel));
  const deciding = predictions.find((each) => each.isThere) ?? predictions[0];
  if (!deciding || deciding.isThere === isThere) return undefined;
  const subject =
    kind === 'key' ? `key ${baseName(name)} of ${folderOf(name)}` : kind === 'module' ? kind : `${kind} ${name}`;
  const outcome = kind === 'module' ? `be installed as ${name}, with its settings and its help` : OUTCOMES[channel];
  return `The ${subject} would ${isThere ? 'not' : 'still'} ${outcome}, because ${deciding.because}.`;
}
