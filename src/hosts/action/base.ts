import { commitNamed, type Login, obtainCommit, obtainMergeBase, recordedParents } from '../../git/index.js';
import { UserError } from '../../util/index.js';
import type { Event, PullRequest } from './event.js';

export type Base = { readonly commit: string } | { readonly whyNone: string };

/** The commit that the checkout is compared with. It works from a checkout of depth 1, by fetching what it lacks. */
export function baseOf(root: string, event: Event, named: string | undefined, login: Login | undefined): Base {
  refuseBaseCheckout(root, event);
  try {
    if (named !== undefined) return { commit: obtainMergeBase(root, named, login) };
    if (event.pullRequest) return { commit: baseOfPullRequest(root, event.sha, event.pullRequest, login) };
    const commit = baseOfPush(root, event, login);
    if (commit !== undefined) return { commit };
    return { whyNone: event.name === 'push' ? 'This push created the ref.' : `A ${event.name} event names none.` };
  } catch (error) {
    if (error instanceof UserError) return { whyNone: error.message };
    throw error;
  }
}

/** By default this event checks out the base branch, and a broken pull request would pass. */
function refuseBaseCheckout(root: string, { name, pullRequest }: Event): void {
  if (name !== 'pull_request_target' || !pullRequest) return;
  if ([commitNamed(root, 'HEAD'), recordedParents(root, 'HEAD')[1]].includes(pullRequest.headSha)) return;
  throw new UserError('The checkout does not hold the pull request.', 'Run on pull_request, not pull_request_target.');
}

/** A ref that is new, or whose old commit is gone, answers for what it adds to the default branch. */
function baseOfPush(root: string, { before, mainBranch }: Event, login?: Login): string | undefined {
  try {
    if (before !== undefined) return obtainCommit(root, before, login);
  } catch (error) {
    if (mainBranch === undefined || !(error instanceof UserError)) throw error;
  }
  return mainBranch === undefined ? undefined : obtainMergeBase(root, mainBranch, login);
}

/**
 * The default checkout is GitHub's trial merge. Its first parent is the base branch as it is now, which can be newer
 * than the event says. If a workflow checks out the pull request's branch instead, the base is the merge base, because
 * the branch lacks the base's later commits.
 */
function baseOfPullRequest(root: string, mergeSha: string, { headSha, baseSha }: PullRequest, login?: Login): string {
  const [first, second] = recordedParents(root, 'HEAD');
  const isTrialMerge = second === headSha || (second !== undefined && commitNamed(root, 'HEAD') === mergeSha);
  return isTrialMerge && first !== undefined ? obtainCommit(root, first, login) : obtainMergeBase(root, baseSha, login);
}
