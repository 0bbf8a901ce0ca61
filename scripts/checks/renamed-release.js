#!/usr/bin/env node
// Renames components of npm's bmad-method, then has BMAD's own checker and installer judge the result. Needs a build.
import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { applyPlan, fail, repository, scratch } from './corpus.js';

const quietly = ['--ignore-scripts', '--prefer-offline', '--no-audit', '--no-fund', '--loglevel=error'];
execFileSync('npm', ['install', '--prefix', scratch, ...quietly, 'bmad-method@6.0.4']);
const release = join(scratch, 'node_modules/bmad-method');
const project = repository();
cpSync(release, project.root, { recursive: true, filter: (path) => path !== join(release, 'node_modules') });
if (existsSync(join(release, 'node_modules')))
  symlinkSync(join(release, 'node_modules'), join(project.root, 'node_modules'));
appendFileSync(join(project.root, '.git/info/exclude'), 'node_modules\n');
project.git('add', '--all');
project.git('commit', '-qm', 'Start');

function brokenReferences() {
  const { stdout } = project.run(process.execPath, ['tools/validate-file-refs.js']);
  return Number(/Broken references: (\d+)/.exec(stdout)[1]);
}

const before = brokenReferences();
// The installer's own code names a few components, such as core's agent, so those keep their names.
const { modules } = project.bmadLint(['modules']);
const operations = modules.flatMap(({ name: module, agents, workflows }) => [
  ...(module === 'core' ? [] : agents).map(({ name }) => ({ module, target: `agent:${name}`, to: `${name}-two` })),
  ...workflows.map(({ name }) => ({ module, target: `workflow:${name}`, to: `${name}-two` })),
]);
const result = applyPlan(
  project,
  operations.map((operation) => ({ op: 'rename', ...operation })),
);
if (result.status !== 'applied') throw new Error(JSON.stringify(result.error ?? result.findings));
const after = brokenReferences();
if (after > before) fail(`validate-file-refs.js finds ${after} broken references, and found ${before}`);

const user = repository();
const flags = ['--directory', user.root, '--modules', 'bmm', '--tools', 'claude-code', '--yes'];
const install = project.run(process.execPath, ['tools/cli/bmad-cli.js', 'install', ...flags], '');
if (install.status !== 0) fail(`the installer exits ${install.status}: ${install.stdout}${install.stderr}`);
const installed = user
  .bmadLint(['modules', '_bmad'])
  .modules.flatMap(({ agents, workflows }) => [...agents, ...workflows]);
for (const { to } of operations) if (!installed.some(({ name }) => name === to)) fail(`${to} is not installed`);
const stale = user
  .bmadLint(['_bmad'])
  .findings.filter(({ message }) => operations.some(({ to }) => message.includes(`/${to.slice(0, -4)}/`)));
for (const { file, message } of stale) fail(`${file}: ${message}`);
console.log(
  `${operations.length} renames; broken references ${before} before and ${after} after; ${installed.length} components installed`,
);
