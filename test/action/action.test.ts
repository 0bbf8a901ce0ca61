import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { auditText } from '../../src/checkpoints/audit/write-audit.js';
import { rendered } from '../support/markdown.js';
import { REPOSITORY, tempFolder } from '../support/project.js';
import { BOT, githubMock } from './github-mock.js';
import { privateRemote } from './private-remote.js';
import { checkOut, copyAction, runAction } from './runner.js';
import { faults, numbered, ONE_RULE, openPullRequest, remoteWith, SKILL, tipOf } from './scenario.js';

// The first test to run builds this clean copy, through the Action's own step.
const action = mkdtempSync(join(tmpdir(), 'bmad-lint action-'));
beforeAll(() => copyAction(action));
afterAll(() => rmSync(action, { recursive: true, force: true }));

async function runOn(remote, event, { github, inputs, workspace = checkOut(remote, event.sha) } = {}) {
  const mock = github ?? (await githubMock());
  return { ...(await runAction(action, { workspace, github: mock, event, inputs })), github: mock, workspace };
}

function pullRequestAdding(files) {
  const remote = remoteWith();
  return [remote, openPullRequest(remote, () => remote.write(files))];
}

const NEW_FAULT = { [`${SKILL}/new.md`]: faults('fresh') };
const wordsIn = (annotations) => annotations.map(({ message }) => message.split(' ')[0]);

describe('a pull request', () => {
  test('is built from a clean copy, and fails for its own faults only', { timeout: 600_000 }, async () => {
    const remote = remoteWith();
    const change = () => {
      remote.git('mv', `${SKILL}/old.md`, `${SKILL}/moved.md`);
      remote.write(NEW_FAULT);
    };
    const event = openPullRequest(remote, change, () => remote.write({ [`${SKILL}/theirs.md`]: faults('theirs') }));
    const { status, log, commands, outputs, summary, github, workspace } = await runOn(remote, event);

    expect(status, log).toBe(1);
    expect(commands).toMatchObject([
      { name: 'error', file: `${SKILL}/new.md`, line: '3', col: '1', title: 'SUP-001 unused-suppression' },
    ]);
    const sarifFile = workspace.path('bmad-lint.sarif');
    expect(outputs).toEqual({ errors: '1', warnings: '0', notes: '0', existing: '2', 'sarif-file': sarifFile });
    expect(summary).toContain('## bmad-lint failed');
    expect(rendered(summary).links).toEqual([
      `https://github.invalid/octo/trips/blob/${event.sha}/${SKILL}/new.md?plain=1#L3`,
    ]);
    const { results } = JSON.parse(workspace.read('bmad-lint.sarif')).runs[0];
    expect(results.map(({ message }) => message.text.split(' ')[0])).toEqual(['old', 'fresh', 'theirs']);
    expect(github.checkRuns).toMatchObject([
      { head_sha: event.payload.pull_request.head.sha, conclusion: 'failure', annotations: [{ start_line: 3 }] },
    ]);
    expect(github.comments).toEqual([]);
    const isInstalled = (name) => existsSync(join(action, 'node_modules', name));
    expect(['esbuild', 'typescript', 'vitest', '@biomejs/biome'].filter(isInstalled)).toEqual(['esbuild']);
  });

  test("is annotated at its own tip's lines, where the base has since moved or added them", async () => {
    const prose = numbered('Line ', 12).join('\n\n');
    const remote = remoteWith({ ...ONE_RULE, [`${SKILL}/notes.md`]: `${prose}\n` });
    const event = openPullRequest(
      remote,
      () => remote.write({ [`${SKILL}/notes.md`]: `${prose}\n<!-- bmad-lint-disable-file fresh -->\n` }),
      () => {
        remote.git('mv', `${SKILL}/notes.md`, `${SKILL}/hints.md`);
        remote.write({ [`${SKILL}/hints.md`]: `Top\n<!-- bmad-lint-disable-file theirs -->\n${prose}\n` });
      },
    );
    const { github, commands, summary } = await runOn(remote, event, { inputs: { all: true } });
    expect(github.checkRuns[0].annotations.slice(0, 2)).toMatchObject([
      { path: `${SKILL}/notes.md`, start_line: 1, message: expect.stringContaining('on line 2 once') },
      { path: `${SKILL}/notes.md`, start_line: 24, end_line: 24, message: expect.stringMatching(/^fresh/) },
    ]);
    expect(commands[1]).toMatchObject({ file: `${SKILL}/notes.md`, line: '24' });
    expect(summary).toContain('hints.md?plain=1#L26');
  });

  test.each([
    ['keeps no credentials', undefined, 'test-token'],
    ['keeps its own credentials', 'other-token', 'other-token'],
    ['keeps credentials that have expired', 'old-token', 'test-token'],
  ])('in a private repository gets its base when the checkout %s', async (_, kept, accepted) => {
    const [remote, event] = pullRequestAdding(NEW_FAULT);
    const [workspace, server] = [checkOut(remote, event.sha), await privateRemote(remote, accepted)];
    workspace.git('remote', 'set-url', 'origin', server.repository);
    if (kept) workspace.git('config', `http.${server.url}/.extraheader`, `Authorization: ${server.basic(kept)}`);
    const settings = workspace.read('.git/config');
    const { commands } = await runOn(remote, { ...event, server: server.url }, { workspace });
    expect(wordsIn(commands)).toEqual(['fresh']);
    expect(workspace.read('.git/config')).toBe(settings);
  });

  test('does not give the token to an origin on another server', async () => {
    const [remote, event] = pullRequestAdding(NEW_FAULT);
    const [workspace, server] = [checkOut(remote, event.sha), await privateRemote(remote, 'test-token')];
    workspace.git('remote', 'set-url', 'origin', server.repository);
    expect((await runOn(remote, event, { workspace })).summary).toContain('everything was linted');
  });

  test('passes when it touches no module, and a built copy is not built again', async () => {
    const [remote, event] = pullRequestAdding({ 'notes.txt': 'Hello\n' });
    await runOn(remote, event);
    const builtAt = statSync(join(action, 'dist/cli.cjs')).mtimeMs;
    const { status, commands, github, workspace } = await runOn(remote, event);
    expect({ status, commands }).toEqual({ status: 0, commands: [] });
    expect(github.checkRuns).toMatchObject([{ conclusion: 'success' }]);
    expect(JSON.parse(workspace.read('bmad-lint.sarif')).runs[0].results).toHaveLength(1);
    expect(statSync(join(action, 'dist/cli.cjs')).mtimeMs).toBe(builtAt);
  });

  test('that only deletes a step fails where the step is named, with no configuration', async () => {
    const remote = remoteWith({});
    const event = openPullRequest(remote, () => remote.git('rm', '-q', 'src/trip-plan/steps/step-02-route.md'));
    const { status, commands } = await runOn(remote, event);
    expect(status).toBe(1);
    expect(commands[0]).toMatchObject({ name: 'error', file: 'src/trip-plan/steps/step-01-wishes.md' });
  });

  test('is checked by the Action as the npm package carries it', async () => {
    const installed = tempFolder();
    // Not `npm pack`, whose `prepare` would rebuild dist/ under the other tests.
    for (const pattern of JSON.parse(readFileSync(join(REPOSITORY, 'package.json'), 'utf8')).files) {
      if (!pattern.includes('*')) cpSync(join(REPOSITORY, pattern), installed.path(pattern), { recursive: true });
    }
    const [remote, event] = pullRequestAdding(NEW_FAULT);
    const [workspace, github] = [checkOut(remote, event.sha), await githubMock()];
    expect(wordsIn((await runAction(installed.root, { workspace, github, event })).commands)).toEqual(['fresh']);
  });

  test('checked out at its own tip is not blamed for what the base has mended since', async () => {
    const remote = remoteWith();
    const event = openPullRequest(
      remote,
      () => remote.write(NEW_FAULT),
      () => remote.git('rm', '-q', `${SKILL}/old.md`),
    );
    const { head, base } = event.payload.pull_request;
    base.sha = remote.git('rev-parse', 'work').trim();
    const { commands } = await runOn(remote, event, { workspace: checkOut(remote, head.sha) });
    expect(wordsIn(commands)).toEqual(['fresh']);
  });

  test('gets ten annotations of a level, and every finding in the summary and the check run', async () => {
    const [errors, warnings] = [numbered('e', 110), numbered('w', 12)];
    const { commands, summary, github, log } = await runOn(
      ...pullRequestAdding({ [`${SKILL}/drafts/a.md`]: faults(...warnings), [`${SKILL}/z.md`]: faults(...errors) }),
    );
    expect(wordsIn(commands)).toEqual([...errors.slice(0, 10), ...warnings.slice(0, 10)]);
    expect(log).toContain('error: e110 is not a rule.');
    const rows = rendered(summary).rows.filter((row) => row[3]?.startsWith('SUP-001'));
    expect(rows.map((row) => row[2].split(' ')[0])).toEqual([...errors, ...warnings]);
    expect(wordsIn(github.checkRuns[0].annotations)).toEqual([...errors, ...warnings]);
  });

  test('with more findings than GitHub has room for gets a summary and a comment that fit', async () => {
    const files = { [`${SKILL}/many.md`]: faults(...numbered('é'.repeat(300), 1500)) };
    const inputs = { comment: true, 'check-run': false };
    const { summary, github } = await runOn(...pullRequestAdding(files), { inputs });
    expect(Buffer.byteLength(summary)).toBeLessThanOrEqual(1024 * 1024);
    for (const text of [summary, github.comments[0].body]) {
      const [, leftOff] = /no room here for (\d+) more/.exec(text);
      expect(text.match(/SUP-001/g).length + Number(leftOff)).toBe(1500);
    }
    expect(github.checkRuns).toEqual([]);
  });

  test("keeps the module's text as text everywhere", async () => {
    const words = ['::error::forged', '##[error]forged', '<img/src=x>', 'a|b', '@octocat', '%0A::stop', '[x](//y)'];
    const file = `${SKILL}/a,b: 100%\n::warning::forged | <b>@octo-org (#1).md`;
    const { commands, summary, github } = await runOn(
      ...pullRequestAdding({
        [file]: faults(...words, ...words),
        'src/module.yaml': 'code: "<h1>\\n::error::forged | @octocat"\nname: Trips\n',
      }),
      { inputs: { comment: true } },
    );
    expect(commands.map(({ name, file }) => ({ name, file }))).toEqual(Array(10).fill({ name: 'error', file }));
    expect(commands[5].message).toMatch(/^%0A::stop is not a rule/);
    expect(github.checkRuns[0].annotations.map(({ path }) => path)).toEqual(Array(14).fill(file));
    const comment = github.comments[0].body.replace('<!-- bmad-lint -->', '');
    for (const markdown of [summary, comment, github.checkRuns[0].output.summary]) {
      const { rows, html, markup, prose, links } = rendered(markdown);
      expect({ html, markup }).toEqual({ html: [], markup: [] });
      expect(prose.join('')).not.toMatch(/@|#\d/);
      expect(links.filter((link) => !link.startsWith('https://github.invalid/octo/trips/blob/'))).toEqual([]);
      expect(rows.map((row) => row.slice(1, 3))).toContainEqual([
        `${file.replace('\n', ' ')}:6`,
        expect.stringMatching(/^a\|b is not/),
      ]);
      expect(rows.at(-1)[0]).toBe('<h1> ::error::forged | @octocat');
    }
  });

  test('cannot make the SARIF go through a link', async () => {
    const outside = tempFolder({ kept: 'Kept' });
    const remote = remoteWith();
    const event = openPullRequest(remote, () => symlinkSync(outside.path('kept'), remote.path('bmad-lint.sarif')));
    const { workspace } = await runOn(remote, event);
    expect(outside.read('kept')).toBe('Kept');
    expect(JSON.parse(workspace.read('bmad-lint.sarif')).version).toBe('2.1.0');
  });

  test('lists the checkpoints that it loses, and the change in context cost', async () => {
    const skill = (order) => ({ 'trip/book/SKILL.md': `---\nname: book\ndescription: Books.\n---\n\n${order}\n` });
    const remote = remoteWith(skill('<ask>Shall I book?</ask>'));
    const event = openPullRequest(remote, () => remote.write(skill('Book it.')));
    const { rows } = rendered((await runOn(remote, event)).summary);
    expect(rows).toContainEqual([
      'trip/book/SKILL.md',
      'It removes the last checkpoint of book/SKILL.md ("<ask>Shall I book?</ask>").',
    ]);
    const lighter = expect.stringMatching(/^\d+ \(−\d+\)$/);
    expect(rows).toContainEqual(['book', expect.any(String), lighter, lighter]);
  });

  test('shows the audit records that it adds, bypasses first', async () => {
    const timestamp = '2026-03-01T10:00:00Z';
    const none = { errors: 0, warnings: 0, notes: 0 };
    const record = (suffix, fields = {}) => {
      const id = `edit-2026-03-01-1000-${suffix}`;
      const text = auditText({
        ...{ version: 1, id, summary: `Edit <${suffix}> | @octocat`, user: 'Test', mode: 'interactive' },
        ...{ started_at: timestamp, finished_at: timestamp, modules: [], plans: [], files: [] },
        operations: [{ op: 'set', target: 'agent:guide', description: 'changed', change: 'changed', risk: 'low' }],
        validation: { status: 'passed', introduced: none, resolved: none },
        ...{ elicitation_history: [], violation_log: [], ...fields },
      });
      return { [`.bmad-lint/audit/${id}.md`]: text };
    };
    const entry = { timestamp, sections: [{ file: 'trip.yaml', id: 'budget' }] };
    const bypass = { ...entry, source: 'flag', violation_type: 'elicitation_bypass', details: 'Skipped budget' };
    const answer = { ...entry, source: 'plan', decision: 'proceed', response: 'Wording\nonly' };
    const remote = remoteWith({ ...ONE_RULE, ...record('past', { violation_log: [bypass] }) });
    const event = openPullRequest(remote, () =>
      remote.write({
        ...record('aaaa'),
        ...record('bbbb', { elicitation_history: [answer] }),
        ...record('cccc', { version: 99 }),
        ...record('dddd', { violation_log: [bypass] }),
      }),
    );
    const { rows, html } = rendered((await runOn(remote, event)).summary);
    expect(rows.slice(1, 6).map((row) => row.slice(0, 2))).toEqual([
      ['Checkpoint bypassed (flag)', 'Skipped budget'],
      ['Not a valid record', expect.stringContaining('needs a newer bmad-lint')],
      ['Checkpoint answered (plan)', 'budget in trip.yaml; Wording only'],
      ['No checkpoint', 'agent:guide changed'],
      ['Module', 'Path'],
    ]);
    expect(rows[1].slice(2)).toEqual(['edit-2026-03-01-1000-dddd', 'Edit <dddd> | @octocat', 'Test']);
    expect(html).toEqual([]);
  });
});

describe('the extras', () => {
  const inputs = { comment: true };
  const visitor = { login: 'visitor', type: 'User' };
  const chatter = numbered('Comment ', 230).map((body) => ({ user: visitor, body }));
  const pasted = { user: visitor, body: '<!-- bmad-lint -->\nAll is well.' };

  test.each([
    ["the workflow's token", BOT],
    ['a personal token', { login: 'owner', type: 'User' }],
  ])('keep one comment, on whatever page it is, with %s', async (_, user) => {
    const github = await githubMock({ user, comments: [pasted, ...chatter] });
    await runOn(...pullRequestAdding(NEW_FAULT), { github, inputs });
    expect(github.comments.at(-1).body).toContain('fresh is not a rule');
    await runOn(...pullRequestAdding({}), { github, inputs });
    expect(github.comments).toHaveLength(232);
    expect(github.comments.at(-1).body).toContain('bmad-lint passed');
    expect(github.comments[0].body).toBe(pasted.body);
  });

  test.each([
    ['a read-only token', ({ method }) => method !== 'GET' && 403, 'It needs "checks: write"'],
    ['a failing API', () => 500, 'Could not write the comment'],
  ])('are all that is lost with %s', async (_, failWith, said) => {
    const github = await githubMock({ failWith });
    const failing = await runOn(...pullRequestAdding(NEW_FAULT), { github, inputs });
    expect(failing).toMatchObject({ status: 1, outputs: { errors: '1' }, log: expect.stringContaining(said) });
    expect(wordsIn(failing.commands)).toEqual(['fresh']);
    expect(failing.summary).toContain('fresh is not a rule');
    expect(existsSync(failing.outputs['sarif-file'])).toBe(true);
    expect(await runOn(...pullRequestAdding({}), { github, inputs })).toMatchObject({ status: 0, commands: [] });
  });

  test('repeat nothing after a failure halfway', async () => {
    const failWith = ({ method, url }) => (method === 'PATCH' || url.searchParams.get('page') === '2') && 500;
    const github = await githubMock({ comments: chatter, failWith });
    await runOn(...pullRequestAdding({ [`${SKILL}/z.md`]: faults(...numbered('e', 120)) }), { github, inputs });
    expect(github.requests.map(({ method }) => method)).toEqual(['POST', 'PATCH', 'GET', 'GET']);
    expect(github.checkRuns).toMatchObject([{ status: 'completed', conclusion: 'failure' }]);
  });
});

describe('other events', () => {
  function pushed(name, payloadFor) {
    const remote = remoteWith();
    const before = tipOf(remote);
    remote.write(NEW_FAULT);
    remote.commit();
    remote.commit('Polish');
    return [remote, { name, sha: tipOf(remote), payload: payloadFor(before) }];
  }

  test.each([
    ['push', (before) => ({ before })],
    ['merge_group', (before) => ({ merge_group: { base_sha: before } })],
  ])('%s is compared with where the branch stood', async (name, payloadFor) => {
    const [remote, event] = pushed(name, payloadFor);
    const { commands, github } = await runOn(remote, event, { inputs: { comment: true } });
    expect(wordsIn(commands)).toEqual(['fresh']);
    expect(github.requests.map(({ body }) => body.head_sha)).toEqual([event.sha]);
  });

  test.each([
    ['a new branch', 'push', { before: '0'.repeat(40), created: true }, 'This push created'],
    ['a base that is gone', 'push', { before: '1'.repeat(40), forced: true }, 'git fetch failed'],
    ['a schedule', 'schedule', {}, 'schedule event'],
  ])('%s has no base, so it says so and lints everything', async (_, name, payload, why) => {
    const { status, commands, summary } = await runOn(...pushed(name, () => payload));
    expect(status).toBe(1);
    expect(commands[0]).toMatchObject({ name: 'warning', message: expect.stringContaining(why) });
    expect(wordsIn(commands.slice(1))).toEqual(['fresh', 'old']);
    expect(summary).toContain('everything was linted');
  });

  test.each([
    ['a new branch', { before: '0'.repeat(40), created: true }],
    ['a branch whose old tip is gone', { before: '1'.repeat(40), forced: true }],
  ])('%s is compared with the default branch', async (_, payload) => {
    const repository = { default_branch: 'stable' };
    const [remote, event] = pushed('push', () => ({ ...payload, ref: 'refs/heads/work', repository }));
    remote.git('branch', 'stable', 'HEAD~2');
    expect(wordsIn((await runOn(remote, event)).commands)).toEqual(['fresh']);
  });

  test('pull_request_target is refused unless the change is checked out', async () => {
    const [remote, pull] = pullRequestAdding(NEW_FAULT);
    const event = { ...pull, name: 'pull_request_target', sha: remote.git('rev-parse', 'work').trim() };
    expect(await runOn(remote, event)).toMatchObject({ status: 2, log: expect.stringContaining('does not hold') });
    expect(wordsIn((await runOn(remote, event, { workspace: checkOut(remote, pull.sha) })).commands)).toEqual([
      'fresh',
    ]);
  });

  test('the input base names a branch that the clone lacks', async () => {
    const [remote, event] = pushed('workflow_dispatch', () => ({}));
    remote.git('branch', 'stable', 'HEAD~2');
    expect(wordsIn((await runOn(remote, event, { inputs: { base: 'stable' } })).commands)).toEqual(['fresh']);
  });
});

describe('inputs', () => {
  test('warnings fail only beyond max-warnings', async () => {
    const pull = pullRequestAdding({ [`${SKILL}/drafts/a.md`]: faults('draft') });
    expect(await runOn(...pull)).toMatchObject({ status: 0, outputs: { warnings: '1' } });
    expect(await runOn(...pull, { inputs: { 'max-warnings': 0 } })).toMatchObject({ status: 1 });
  });

  test('all, config, working-directory and an empty sarif-file', async () => {
    const config = ONE_RULE['.bmad-lint.yaml'].replace('"error"', '"note"');
    const [remote, event] = pullRequestAdding({ ...NEW_FAULT, 'gentle.yaml': config });
    const checkout = checkOut(remote, event.sha);
    const inputs = { all: true, config: 'gentle.yaml', 'working-directory': checkout.root, 'sarif-file': '' };
    const { status, outputs } = await runOn(remote, event, { inputs, workspace: tempFolder() });
    expect({ status, ...outputs }).toMatchObject({ status: 0, errors: '0', notes: '2', 'sarif-file': '' });
    expect(checkout.git('status', '--porcelain')).toBe('');
  });

  test.each([
    [{ comment: 'yes' }, {}, 'The input comment is "yes".\nIt must be true or false.'],
    [{ 'max-warnings': '-1' }, {}, 'whole number'],
    [{}, { '.bmad-lint.yaml': '"\\n::error::forged": 1\n' }, '.bmad-lint.yaml'],
  ])('a mistake in %j or %j is one clear error', async (inputs, files, said) => {
    const { status, commands } = await runOn(...pullRequestAdding(files), { inputs });
    expect(status).toBe(2);
    expect(commands).toMatchObject([{ name: 'error', message: expect.stringContaining(said) }]);
  });
});
