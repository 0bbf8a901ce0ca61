// Gives act a sound pull request and a broken one, in the repository of the current folder. See act.sh.
// Usage: pull-requests.js SCRATCH
import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

const scratch = process.argv[2];
const STEP = 'src/trip-plan/steps/step-02-route.md';
const git = (...args) => execFileSync('git', args, { encoding: 'utf8' }).trim();

let checkRun;
const github = createServer(async (request, response) => {
  const isCheckRun = request.method === 'POST' && request.url.endsWith('/check-runs');
  if (isCheckRun) checkRun = JSON.parse(await text(request));
  response.writeHead(isCheckRun ? 201 : 404, { 'content-type': 'application/json' }).end('{ "id": 1 }');
});
await once(github.listen(0, '127.0.0.1'), 'listening');
const url = `http://127.0.0.1:${github.address().port}`;

/** Checks out GitHub's trial merge of a change, and runs the workflow on it. */
function pullRequest(change) {
  const base = git('rev-parse', 'main');
  git('switch', '--quiet', '--detach', base);
  change();
  git('commit', '--quiet', '--no-verify', '--all', '--message', 'Change');
  const head = git('rev-parse', 'HEAD');
  git('switch', '--quiet', '--detach', base);
  git('merge', '--quiet', '--no-verify', '--no-ff', '--no-edit', head);
  const event = join(scratch, 'event.json');
  writeFileSync(
    event,
    JSON.stringify({ number: 7, pull_request: { number: 7, head: { sha: head }, base: { sha: base } } }),
  );
  checkRun = undefined;
  const args = [
    ['pull_request', '--eventpath', event, '--platform', 'ubuntu-latest=-self-hosted'],
    ['--container-daemon-socket', '-', '--no-cache-server', '--action-offline-mode'],
    ['--secret', 'GITHUB_TOKEN=check', '--env', `GITHUB_SERVER_URL=${url}`, '--env', `GITHUB_API_URL=${url}`],
    ['--local-repository', `actions/setup-node@v6=${join(scratch, 'stand-in')}`],
  ].flat();
  const env = { ...process.env, no_proxy: '127.0.0.1', ACT_DISABLE_VERSION_CHECK: '1' };
  return new Promise((done) => {
    execFile('act', args, { env }, (error, stdout, stderr) => done({ passed: !error, log: stdout + stderr }));
  });
}

const sound = await pullRequest(() => appendFileSync(STEP, '\nKeep the days short.\n'));
assert(sound.passed && checkRun?.conclusion === 'success', sound.log);
const broken = await pullRequest(() => git('rm', '--quiet', STEP));
assert(!broken.passed && checkRun?.conclusion === 'failure', broken.log);
assert.match(broken.log, /::error .*file=src\/trip-plan\/steps\/step-01-wishes\.md/);
console.log('  A sound pull request passed, and a broken one failed with an annotation and a check run.');
github.close();
