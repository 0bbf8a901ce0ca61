import {
  costOf,
  labelOf,
  listingOf,
  onceEach,
  type Runnable,
  runnablesOf,
  type Target,
  tokensIn,
} from '../../../project/index.js';
import { prettyCost } from '../../../report/index.js';
import { isWithin, total, UserError } from '../../../util/index.js';
import { openTargets, type TargetFlags } from '../chosen-targets.js';
import { answer, displayFor } from '../output.js';

export interface CostFlags extends TargetFlags {
  readonly format: 'pretty' | 'json';
  readonly files?: boolean;
  readonly verbose?: boolean;
}

export async function runCost(written: string | undefined, flags: CostFlags): Promise<void> {
  const { project, targets } = await openTargets(written, flags);
  const all = project.modules.flatMap((module) => runnablesOf(module));
  const chosen = all.filter((runnable) => targets.length === 0 || targets.some((target) => covers(target, runnable)));
  if (targets[0] && chosen.length === 0) {
    throw new UserError(
      `${labelOf(targets[0])} holds no skill, workflow or agent whose cost can be counted.`,
      'Run `bmad-lint cost` alone to see those of the project.',
    );
  }
  const files = new Set(chosen.map(({ file }) => file));
  const skills = project.modules.flatMap((module) => module.skills).filter(({ file }) => files.has(file));
  const texts = onceEach(listingOf(project, skills)).map(({ text }) => text);
  const listing = { characters: total(texts, ({ length }) => length), tokens: total(texts, tokensIn) };
  const costs = chosen.map((runnable) => costOf(project, runnable)).sort((a, b) => b.run - a.run);
  const components = flags.files ? costs : costs.map(({ files: _, ...figures }) => figures);
  answer(flags.format, { listing, components }, () =>
    prettyCost({ listing, components: costs }, flags.files ?? false, displayFor(flags)),
  );
}

/** Whether a target selects a component. Naming one of its steps or files selects the whole component. */
function covers(target: Target, { module, file, folder }: Runnable): boolean {
  if (target.kind === 'module') return target.module === module;
  if (target.kind === 'step') return target.workflow.file === file;
  if (target.kind !== 'file' && target.kind !== 'folder') return target.file === file;
  return isWithin(file, target.path) || (folder !== undefined && module.componentFolderOf(target.path) === folder);
}
