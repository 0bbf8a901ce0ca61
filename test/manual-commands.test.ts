// Runs what the manual tells its reader to type.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseConfig } from '../src/index.js';
import { exampleFiles } from './support/plans.js';
import { CLI, cleanEnv, REPOSITORY, tempFolder, tempRepository } from './support/project.js';

const PAGES = [
  'README.md',
  ...readdirSync(join(REPOSITORY, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];
/** The example that a page is about, where it is not the module of skills. */
const FIXTURES = {
  'docs/applications.md': 'skills-installed',
  'docs/formats.md': 'codemachine',
  'docs/migrating.md': 'classic',
  'docs/plans.md': 'classic',
  'docs/recovery.md': 'classic',
};
const BRIEF = 'sections:\n  - id: goal\n    title: Goal\n    elicit: true\n';

const textOf = (page) => readFileSync(join(REPOSITORY, page), 'utf8');
const blocksOf = (page, language) =>
  [...textOf(page).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms'))].map(([, text]) => text);
const plansOf = (page) => blocksOf(page, 'yaml').filter((text) => /^operations:/m.test(text));
/** The commands that install the package are run by `scripts/checks/set-up.sh`. */
const commandsOf = (page) => blocksOf(page, 'sh').flatMap((text) => text.match(/^(?:npx bmad-lint|git)\b.*/gm) ?? []);

test.each(PAGES.filter((page) => commandsOf(page).length + plansOf(page).length > 0))(
  'the commands of %s work, in order',
  (page) => {
    const [plan] = plansOf(page);
    const project = tempRepository({
      ...exampleFiles(FIXTURES[page] ?? 'skills'),
      'brief.yaml': BRIEF,
      ...(plan && { 'plan.yaml': plan }),
    });
    project.git('tag', 'v1.0.0');
    const commands = commandsOf(page).length > 0 ? commandsOf(page) : ['npx bmad-lint apply-plan plan.yaml'];
    for (const command of commands) {
      const script = command.replace('npx bmad-lint', '"$NODE" "$CLI"');
      const env = { ...cleanEnv, NODE: process.execPath, CLI };
      const { status, stdout, stderr } = spawnSync('sh', ['-c', script], { cwd: project.root, env, encoding: 'utf8' });
      expect(status, `${command}\n${stdout}${stderr}`).toBe(Number(/# exit (\d)/.exec(command)?.[1] ?? 0));
    }
  },
);

test('each configuration in the manual is valid', () => {
  const configs = PAGES.flatMap((page) => blocksOf(page, 'yaml')).filter((text) =>
    /^(?:preset|budgets|custom):/.test(text),
  );
  expect(configs.map((text) => parseConfig(text).preset)).toEqual(['recommended', 'recommended', 'recommended']);
});

test("each flag in the manual's sentences is in the help of some command", () => {
  const folder = tempFolder();
  const helpOf = (...command) => folder.run([...command, '--help']).stdout;
  const commands = [
    'apply-plan',
    'rename',
    'migrate',
    'new',
    'init',
    'refs',
    'rules',
    'recover',
    'lsp',
    'gate init',
    'gate record',
  ];
  const help = [helpOf(), ...commands.map((command) => helpOf(...command.split(' ')))].join('\n');
  const named = PAGES.flatMap((page) => textOf(page).match(/(?<=`)--[a-z-]+/g) ?? []);
  // These are BMAD's.
  const unknown = named.filter((flag) => !help.includes(`${flag} `) && !['--shims', '--custom-source'].includes(flag));
  expect([named.length > 30, unknown]).toEqual([true, []]);
});
