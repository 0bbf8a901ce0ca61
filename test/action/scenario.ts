import { RULES } from '../../rules/index.js';
import { familyOf } from '../../src/lint/rule.js';
import { tempRepository } from '../support/project.js';

/** Leaves one rule on, which quotes the module's own text. It gives an error, or a warning in a `drafts` folder. */
export const ONE_RULE = {
  '.bmad-lint.yaml': JSON.stringify({
    rules: { ...Object.fromEntries(RULES.map((rule) => [familyOf(rule), 'off'])), 'SUP-001': 'error' },
    overrides: [{ files: ['**/drafts'], rules: { 'SUP-001': 'warning' } }],
  }),
};

export const SKILL = 'src/trip-pack';

/** Markdown with the finding "WORD is not a rule." for each word. */
export function faults(...words) {
  return `# Notes\n\n${words.map((word) => `<!-- bmad-lint-disable-file ${word} -->\n`).join('')}`;
}

export const numbered = (word, count) => Array.from({ length: count }, (_, index) => `${word}${index + 1}`);

export const tipOf = (repository) => repository.git('rev-parse', 'HEAD').trim();

/** A remote whose branch `work` holds a module with one old fault. */
export function remoteWith(files = ONE_RULE) {
  const remote = tempRepository();
  remote.git('config', 'uploadpack.allowAnySHA1InWant', 'true');
  remote.copyFixture('skills/clean');
  remote.write({ [`${SKILL}/old.md`]: faults('old'), ...files });
  remote.commit('Start');
  return remote;
}

/** Commits `change` on a branch and makes GitHub's trial merge. `meanwhile` lands on the base after the event. */
export function openPullRequest(remote, change, meanwhile = () => {}) {
  const base = tipOf(remote);
  remote.git('switch', '-qc', 'topic');
  change();
  remote.commit();
  remote.commit('Polish');
  const head = tipOf(remote);
  remote.git('switch', '-q', 'work');
  meanwhile();
  remote.commit('Other work');
  remote.git('switch', '-q', '--detach');
  remote.git('merge', '-q', '--no-ff', '--no-edit', 'topic');
  remote.git('update-ref', 'refs/pull/7/merge', 'HEAD');
  const payload = { pull_request: { number: 7, head: { sha: head }, base: { sha: base } } };
  return { name: 'pull_request', sha: tipOf(remote), payload };
}
