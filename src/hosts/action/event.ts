import { context } from './toolkit.js';

export interface PullRequest {
  readonly number: number;
  readonly headSha: string;
  readonly baseSha: string;
}

/** What the Action needs to know of the event that started the run. */
export interface Event {
  readonly name: string;
  readonly sha: string;
  readonly pullRequest: PullRequest | undefined;
  /** Where the branch stood before a push or a merge group. */
  readonly before: string | undefined;
  /** For a push to any other ref, the default branch. */
  readonly mainBranch: string | undefined;
  /** The address that project paths are appended to, to link to them as they were linted. */
  readonly filesUrl: string;
}

export function readEvent(): Event {
  const { eventName: name, sha, payload, serverUrl, repo } = context;
  const pull = ['pull_request', 'pull_request_target'].includes(name) ? payload.pull_request : undefined;
  const before: string | undefined = name === 'push' ? payload.before : payload.merge_group?.base_sha;
  const main: string | undefined = payload.repository?.default_branch;
  return {
    name,
    sha,
    pullRequest: pull && { number: pull.number, headSha: pull.head.sha, baseSha: pull.base.sha },
    before: payload.created || /^0+$/.test(before ?? '') ? undefined : before,
    mainBranch: name === 'push' && payload.ref !== `refs/heads/${main}` ? main : undefined,
    filesUrl: `${serverUrl}/${repo.owner}/${repo.repo}/blob/${sha}`,
  };
}
