import { VERSION } from '../../../util/index.js';
import { runs } from './hook.js';
import { OWN_FOLDER } from './launcher.js';
import type { OwnCopy } from './own-copy.js';
import { everyCloneInstallsIt, installCommand } from './package-manager.js';
import type { InitAction, Repository } from './repository.js';

export const WORKFLOWS = '.github/workflows';

/** The Action as it comes in the package, so that the hook and pull requests are checked by the same version. */
const INSTALLED = 'node_modules/bmad-lint';

export function pullRequestWorkflow(repository: Repository, copy: OwnCopy): InitAction[] {
  const workflows = repository.files.below(WORKFLOWS);
  if (workflows.some((file) => runs(repository.documents.get(file)?.text ?? '', 'bmad-lint'))) return [];
  const taken = workflows.find((file) => /\/bmad-lint\.ya?ml$/.test(file));
  if (taken) return [{ kind: 'advise', what: `${taken} was left alone. Rename it, and run init again.` }];
  const { steps, needs = [] } = actionFor(repository, copy);
  const content = Buffer.from(`name: bmad-lint

on:
  pull_request: {}
  merge_group: {}

permissions:
  contents: read
  checks: write

jobs:
  bmad-lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: 24
${steps.map((step) => `      - ${step}\n`).join('')}`);
  const file = `${WORKFLOWS}/bmad-lint.${usualExtension(workflows)}`;
  return [...needs, { kind: 'write', file, content, what: 'checks each pull request' }];
}

/** Where the runner gets the Action: the project's dependencies, a release, or else a copy in the repository. */
function actionFor(repository: Repository, copy: OwnCopy): { steps: string[]; needs?: InitAction[] } {
  if (everyCloneInstallsIt(repository))
    return { steps: [`run: ${installCommand(repository, copy)}`, `uses: ./${INSTALLED}`] };
  if (copy.releasedFrom) return { steps: [`uses: ${copy.releasedFrom}@v${VERSION}`] };
  const file = `${OWN_FOLDER}/action-${VERSION}.tar.gz`;
  return {
    steps: [`run: mkdir -p ${INSTALLED}`, `run: tar -xzf ${file} -C ${INSTALLED}`, `uses: ./${INSTALLED}`],
    needs: [{ kind: 'write', file, content: copy.packAction(), what: 'this copy of the Action, for the workflow' }],
  };
}

/** A project's linter may insist on one of the two. BMAD's own insists on `.yaml`. */
function usualExtension(workflows: readonly string[]): string {
  const count = (extension: string): number => workflows.filter((file) => file.endsWith(`.${extension}`)).length;
  return count('yml') > count('yaml') ? 'yml' : 'yaml';
}
