import { addsErrors, type Review } from '../../../engine/index.js';
import type { Module } from '../../../formats/index.js';
import type { Config } from '../../../lint/index.js';
import type { Project } from '../../../project/index.js';
import type { Operation } from '../../../refactor/index.js';
import { compareFiles, diffText } from '../../../report/index.js';
import type { Display } from '../../../util/index.js';
import { plural, UserError } from '../../../util/index.js';
import { findingBlocks } from '../outcome/pretty.js';
import { stepLines } from '../outcome/questions.js';
import { choose, show, warn } from '../prompts.js';
import { askOperation, type Proposal } from './actions.js';
import type { SavedDraft } from './saved-draft.js';
import { Session } from './session.js';

interface Surroundings {
  readonly project: Project;
  readonly config: Config;
  readonly draft: SavedDraft;
  readonly display: Display;
}

type Ending = 'apply' | 'save' | 'leave';
type Next = Ending | 'step' | 'diff' | 'take-back';

/** Shows the menus for one step after another, until the person applies, saves or leaves the plan. */
export async function guide(around: Surroundings): Promise<{ ending: Ending; operations: Operation[] }> {
  const session = new Session(around.project, around.config);
  let next = await resume(session, around);
  while (next === 'step' || next === 'diff' || next === 'take-back') {
    if (next === 'step') await orWarn(() => takeStep(session, around));
    else if (next === 'diff') showReview(session.reviewAll(), around.display);
    else takeBack(session, around.draft);
    next = await askNext(session.operations.length);
  }
  return { ending: next, operations: session.operations };
}

/** The project may have changed since the draft was saved, so its steps are taken anew. */
async function resume(session: Session, { draft }: Surroundings): Promise<Next> {
  const saved = draft.read();
  if (saved.length === 0) return 'step';
  const isWanted = await choose(`There is a draft with ${plural(saved.length, 'step')}.`, [
    { label: 'Resume it', value: true },
    { label: 'Discard it', value: false },
  ]);
  if (!isWanted) {
    draft.discard();
    return 'step';
  }
  for (const operation of saved) await orWarn(() => session.take(operation));
  const lost = saved.length - session.operations.length;
  if (lost === 0) return 'diff';
  const next = await choose<Next>(`The project has changed, and ${plural(lost, 'step')} cannot be taken again.`, [
    { label: 'Leave, and keep the draft as it is', value: 'leave' },
    { label: 'Go on with the rest', value: session.operations.length > 0 ? 'diff' : 'step' },
  ]);
  if (next !== 'leave') draft.save(session.operations);
  return next;
}

function askNext(steps: number): Promise<Next> {
  const withSteps = [
    { label: 'Show the whole diff', value: 'diff' },
    { label: 'Take back the last step', value: 'take-back' },
    { label: 'Apply the plan', value: 'apply' },
    { label: 'Save the plan to a file', value: 'save' },
  ] as const;
  return choose<Next>(`The plan has ${plural(steps, 'step')}. What next?`, [
    { label: 'Make a change', value: 'step' },
    ...(steps > 0 ? withSteps : []),
    { label: steps > 0 ? 'Leave, and keep the draft' : 'Leave', value: 'leave' },
  ]);
}

async function takeStep(session: Session, { draft, display }: Surroundings): Promise<void> {
  const { project } = session;
  const module = await askModule(project.modules);
  let proposal: Proposal | undefined = await askOperation(module, project);
  while (proposal) {
    const review = session.take({ ...proposal.operation, module: moduleWord(module, project) });
    // Saved before any question about it, so that an interruption cannot lose what was typed.
    draft.save(session.operations);
    showReview(review, display);
    if (!addsErrors(review)) return;
    const answer = await choose('This step adds errors, and the plan cannot be applied with them.', [
      ...(proposal.again ? [{ label: 'Edit it again', value: 'again' }] : []),
      { label: 'Take it back', value: 'take-back' },
      { label: 'Keep it, and mend them in a later step', value: 'keep' },
    ]);
    if (answer === 'keep') return;
    proposal = answer === 'again' ? proposal.again?.() : undefined;
    takeBack(session, draft);
  }
}

async function askModule(modules: readonly Module[]): Promise<Module> {
  if (modules.length === 1) return modules[0] as Module;
  return choose(
    'Which module?',
    modules.map((value) => ({ label: `${value.name} (${value.root || '.'})`, value })),
  );
}

function takeBack(session: Session, draft: SavedDraft): void {
  session.takeBack();
  draft.save(session.operations);
}

function showReview(review: Review, display: Display): void {
  const blocks = [
    review.steps.flatMap((step) => stepLines(step, { withImpact: true }, display)).join('\n'),
    diffText(compareFiles(review.changes, review.renames), 'unified', display),
    ...findingBlocks(review, display),
  ];
  show(blocks.filter(Boolean).join('\n\n') || 'That changes nothing.');
}

/** A refusal ends the step, and not the session. */
async function orWarn(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    warn(error.message, error.hint);
  }
}

/** A plan's `module:` for this module. Undefined where it is the only one. */
function moduleWord(module: Module, { modules }: Project): string | undefined {
  if (modules.length === 1) return undefined;
  return modules.some((other) => other !== module && other.name === module.name) ? module.root || '.' : module.name;
}
