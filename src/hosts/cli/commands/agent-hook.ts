// Claude Code runs this before and after each tool that can edit: https://code.claude.com/docs/en/hooks
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { json } from 'node:stream/consumers';
import { emptyTree, nextParents } from '../../../git/index.js';
import { compareStates, type Finding } from '../../../lint/index.js';
import { prettyFindings } from '../../../report/index.js';
import { findProjectRoot, isGitRoot } from '../../../tree/index.js';
import { PLAIN_DISPLAY, plural, UserError } from '../../../util/index.js';
import { cacheFile, storeInCache } from '../../cache.js';
import { type LintedChange, lintChange } from '../../lint-change.js';
import { writeResult } from '../output.js';

interface HookInput {
  readonly hook_event_name: string;
  readonly cwd?: string;
  readonly session_id?: string;
  /** Set in a subagent, whose tools run beside those of others. */
  readonly agent_id?: string;
}

/** The errors and warnings that the working tree has and `HEAD` has not. */
interface Noted {
  readonly root?: string;
  readonly findings: readonly Finding[];
  /** The files that were renamed since `HEAD`. */
  readonly renames: readonly (readonly [from: string, to: string])[];
  /** The project could not be linted, so the fields above are from the last time that it could. */
  readonly failed?: boolean;
}

const NOTHING: Noted = { findings: [], renames: [] };

/** Claude Code shows the agent only the start of a text of over 10,000 characters. */
const ROOM = 8000;

export async function runAgentHook(): Promise<void> {
  const { hook_event_name: event, cwd = '.', session_id: session = '', agent_id: agent = '' } = await readInput();
  if (!existsSync(cwd)) return;
  const root = findProjectRoot(realpathSync(cwd));
  if (!isGitRoot(root)) return;
  const key = ['agent findings', session, agent];
  const earlier = recall(key);
  // `cwd` follows a `cd`, and what is wrong in the work tree that a command entered was there before it.
  const hasEntered = (earlier.root ?? root) !== root;
  const { noted, news } = await compareWith(hasEntered ? NOTHING : earlier, root);
  storeInCache(key, Buffer.from(JSON.stringify({ ...noted, root })));
  if (event === 'PreToolUse' || hasEntered || news === undefined) return;
  writeResult(`${JSON.stringify({ hookSpecificOutput: { hookEventName: event, additionalContext: news } })}\n`);
}

async function compareWith(earlier: Noted, root: string): Promise<{ noted: Noted; news: string | undefined }> {
  try {
    const [commit = emptyTree(root)] = nextParents(root);
    const change = await lintChange(root, { kind: 'since', commit }, { cache: true });
    const findings = change.result.findings.filter(({ severity }) => severity !== 'note');
    const [was, is] = [new Map(earlier.renames), change.renames];
    const renames = new Map([...was.keys(), ...is.keys()].map((path) => [was.get(path) ?? path, is.get(path) ?? path]));
    const { introduced } = compareStates(earlier.findings, findings, renames);
    return { noted: { findings, renames: [...is] }, news: introduced[0] && inWords(introduced, change) };
  } catch (error) {
    // The edit may have broken the configuration.
    if (!(error instanceof UserError)) throw error;
    const news = `bmad-lint cannot check the project after the last edit: ${error.message}`;
    return { noted: { ...earlier, failed: true }, news: earlier.failed ? undefined : news };
  }
}

async function readInput(): Promise<HookInput> {
  const input = process.stdin.isTTY ? undefined : await json(process.stdin).catch(() => undefined);
  if (typeof (input as HookInput | undefined)?.hook_event_name === 'string') return input as HookInput;
  throw new UserError("This command reads a Claude Code hook's JSON.", '`bmad-lint init --agent` sets the hook up.');
}

/** What the previous call recorded. If there is no record, every uncommitted finding counts as new. */
function recall(key: readonly string[]): Noted {
  try {
    return JSON.parse(readFileSync(cacheFile(key), 'utf8'));
  } catch {
    return NOTHING;
  }
}

function inWords(findings: readonly Finding[], { after }: LintedChange): string {
  // Errors come first, so that it is the warnings that are cut short.
  const groups = (['error', 'warning'] as const)
    .map((noun) => ({ noun, members: findings.filter(({ severity }) => severity === noun) }))
    .filter(({ members }) => members.length > 0);
  const options = { documents: after.documents, ...PLAIN_DISPLAY };
  const listed = groups.map(({ members }) => prettyFindings(members, options)).join('\n\n');
  const shown = listed.length > ROOM ? `${listed.slice(0, listed.lastIndexOf('\n', ROOM))}\n[cut short]` : listed;
  const lead = `bmad-lint: the last edit introduced ${groups.map(({ noun, members }) => plural(members.length, noun)).join(' and ')}.`;
  return `${lead}\n\n${shown}\n\n\`bmad-lint --base HEAD\` lists all that is not committed and still broken.`;
}
