import { originOnGitHub } from '../../../git/index.js';
import { checkCode, checkName, PersonLeft } from '../../../refactor/index.js';
import { isGitRoot } from '../../../tree/index.js';
import { ExitCode, titleOf, UserError } from '../../../util/index.js';
import { say } from '../output.js';
import { answeringFailures } from '../transaction.js';
import { locateProject } from '../workspace.js';
import type { ApplyPlanFlags } from './apply-plan.js';
import { applyOperation, fromRoot } from './one-edit.js';

type Answers = Partial<Record<'code' | 'name' | 'description' | 'skill' | 'layout', string | undefined>>;
type NewFlags = ApplyPlanFlags & Answers & Partial<Record<'author' | 'folder' | 'source' | 'reason', string>>;

export function runNew(given: string | undefined, flags: NewFlags): Promise<ExitCode> {
  return answeringFailures(flags.format, async () => {
    const { root } = locateProject([]);
    const mayAsk =
      process.stdin.isTTY && process.stdout.isTTY && !flags.yes && !flags.dryRun && flags.format !== 'json';
    let answers: Answers = { ...flags, code: given };
    try {
      if (mayAsk) answers = await askForRest(answers);
    } catch (error) {
      if (!(error instanceof PersonLeft)) throw error;
      say('Nothing was made.');
      return ExitCode.needsPerson;
    }
    const { code, name, description, skill, layout } = answers;
    if (code === undefined)
      throw new UserError('A module needs a code.', 'Give a short word, as in `bmad-lint new trip`.');
    const repository = isGitRoot(root) ? originOnGitHub(root) : undefined;
    const { author, reason, folder, source = repository && `github:${repository}` } = flags;
    const fields = { name, description, skill, layout, author, reason, source, folder: folder && fromRoot(folder) };
    return applyOperation({ op: 'new', target: `module:${code}`, ...fields }, flags);
  });
}

/** Asks for what no flag has given. */
async function askForRest(given: Answers): Promise<Answers> {
  const { askText } = await import('../prompts.js');
  const code =
    given.code ??
    (await askText("What is the module's code? It is a short word, such as trip.", {
      objection: objectionOf(checkCode),
    }));
  checkCode(code);
  const name = given.name ?? (await askText('What name do its users see?', { fallback: titleOf(code) }));
  const description = given.description ?? (await askText('What is it for?', { fallback: `The skills of ${name}.` }));
  const objection = objectionOf((answer) => checkName(answer, true));
  const skill =
    given.skill ?? (await askText('What is its first skill called?', { fallback: `${code}-start`, objection }));
  return { ...given, code, name, description, skill };
}

const objectionOf =
  (check: (answer: string) => void) =>
  (answer: string): string | undefined => {
    try {
      check(answer);
      return undefined;
    } catch (error) {
      if (error instanceof UserError) return `${error.message} ${error.hint}`;
      throw error;
    }
  };
