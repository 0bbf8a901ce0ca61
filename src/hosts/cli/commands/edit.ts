import { existsSync } from 'node:fs';
import { loadForPlans } from '../../../engine/index.js';
import { type Operation, PersonLeft, parsePlan } from '../../../refactor/index.js';
import { openWorkTree } from '../../../transaction/index.js';
import { ExitCode, UserError } from '../../../util/index.js';
import { guide } from '../edit/guide.js';
import { SavedDraft } from '../edit/saved-draft.js';
import { planText } from '../edit/session.js';
import { displayFor, say, writeResult } from '../output.js';
import { askText } from '../prompts.js';
import { noModuleFound, openWorkspace } from '../workspace.js';
import { type ApplyPlanFlags, applyAndReport, exitCodeOf } from './apply-plan.js';

type EditFlags = Pick<ApplyPlanFlags, 'config' | 'preset' | 'allowDirty' | 'commit'>;

export async function runEdit(flags: EditFlags): Promise<ExitCode> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    throw new UserError('`edit` needs a terminal.', 'Write the edits as a plan, and run `bmad-lint apply-plan PLAN`.');
  }
  const { root, config } = await openWorkspace(flags);
  const project = loadForPlans(root, config, []);
  if (project.modules.length === 0) throw noModuleFound(root);
  const draft = new SavedDraft(openWorkTree(root).stateFolder);
  try {
    const { ending, operations } = await guide({ project, config, draft, display: displayFor() });
    if (ending === 'leave') return ExitCode.ok;
    return await (ending === 'apply' ? apply(operations, draft, flags) : save(operations, draft));
  } catch (error) {
    if (error instanceof PersonLeft) return ExitCode.needsPerson;
    throw error;
  } finally {
    if (draft.exists()) say(`The draft is kept in ${draft.file}, and \`bmad-lint edit\` will offer it again.`);
  }
}

async function apply(operations: readonly Operation[], draft: SavedDraft, flags: EditFlags): Promise<ExitCode> {
  const applyFlags = { ...flags, format: 'pretty' } as const;
  const plan = parsePlan(planText(operations, await askSummary()), 'edit');
  const result = await applyAndReport([plan], applyFlags);
  if (result.status === 'applied' || result.status === 'unchanged') draft.discard();
  return exitCodeOf(result, applyFlags);
}

async function save(operations: readonly Operation[], draft: SavedDraft): Promise<ExitCode> {
  const summary = await askSummary();
  const file = await askText('Save the plan as', {
    fallback: 'plan.yaml',
    objection: (name) => (existsSync(name) ? `${name} already exists.` : undefined),
  });
  writeResult(planText(operations, summary), file);
  draft.discard();
  say(`Saved. Apply it with \`bmad-lint apply-plan ${file}\`.`);
  return ExitCode.ok;
}

async function askSummary(): Promise<string | undefined> {
  return (await askText('Summary for the commit (optional)', { fallback: '' })) || undefined;
}
