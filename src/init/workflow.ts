import { stringAt } from '../syntax/data.js';
import { runs } from './hook.js';
import type { InitAction, Site } from './site.js';

const WORKFLOW_FILE = '.github/workflows/bmad-lint.yml';
const ON_GITHUB =
  /^(?:github:|git\+(?:https:\/\/|ssh:\/\/git@)github\.com[/:])?(\w[\w-]*\/[\w.-]+?)(?:\.git)?#([\w./-]+)$/;

export interface PackageManager {
  readonly install: string;
  readonly addDevDependency: string;
}

export function packageManagerOf({ files }: Site): PackageManager {
  if (files.isFile('pnpm-lock.yaml')) {
    return { install: 'corepack pnpm install --frozen-lockfile', addDevDependency: 'pnpm add --save-dev' };
  }
  if (files.isFile('yarn.lock')) return { install: 'corepack yarn install', addDevDependency: 'yarn add --dev' };
  const install = files.isFile('package-lock.json') ? 'npm ci' : 'npm install';
  return { install, addDevDependency: 'npm install --save-dev' };
}

export function pullRequestWorkflow(site: Site): InitAction[] {
  const workflows = site.files.below('.github/workflows');
  if (workflows.some((file) => runs(site.documents.get(file)?.text ?? '', 'bmad-lint'))) return [];
  if (workflows.includes(WORKFLOW_FILE)) {
    return [{ kind: 'advise', what: `${WORKFLOW_FILE} was left alone. Have it run \`bmad-lint --changed\`.` }];
  }
  const action = actionOf(site);
  const content = Buffer.from(`name: bmad-lint

on:
  pull_request:
  merge_group:

jobs:
  bmad-lint:
    runs-on: ubuntu-latest
${action === undefined ? commandJob(site) : actionJob(action)}`);
  return [{ kind: 'write', file: WORKFLOW_FILE, content, what: 'checks each pull request' }];
}

/** The `uses:` of the Action. It is in the repository that bmad-lint is installed from, and not in the package. */
function actionOf({ manifest }: Site): string | undefined {
  const source = stringAt(manifest, 'devDependencies', 'bmad-lint') ?? stringAt(manifest, 'dependencies', 'bmad-lint');
  const match = ON_GITHUB.exec(source ?? '');
  return match ? `${match[1]}@${match[2]}` : undefined;
}

const actionJob = (action: string): string => `    permissions:
      contents: read
      checks: write
    steps:
      - uses: actions/checkout@v7
      - uses: ${action}
`;

const commandJob = (site: Site): string => `    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: ${packageManagerOf(site).install}
      - run: npx --no -- bmad-lint --changed --base "$BASE" --format github
        env:
          # A pull request is checked out as a merge, whose first parent is the target branch.
          BASE: \${{ github.event.merge_group.base_sha || 'HEAD^1' }}
`;
