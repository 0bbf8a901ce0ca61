import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

// validate-agent-schema.js needs zod, which its package does not declare.
const PACKAGES = ['bmad-method@6.0.4', 'zod@3.25.76', 'remark-cli@12.0.1', 'remark-validate-links@13.1.0'];
const HELP_HEADER =
  'module,skill,display-name,menu-code,description,action,args,phase,preceded-by,followed-by,required,output-location,outputs';
export const EDITED_STEP = 'src/bmm/workflows/2-plan-workflows/create-prd/steps-c/step-03-success.md';

/** Installs the other checkers, and with them the release that is linted. Gives their `node_modules`. */
export function installRivals(folder) {
  const quietly = ['--ignore-scripts', '--prefer-offline', '--no-audit', '--no-fund', '--loglevel=error'];
  execFileSync('npm', ['install', '--prefix', folder, ...quietly, ...PACKAGES]);
  return join(folder, 'node_modules');
}

/** A repository of the release's files as they are, with one edited step staged. */
export function releaseProject(release, root) {
  const leftOut = ['node_modules', '.git'].map((name) => join(release, name));
  cpSync(release, root, { recursive: true, filter: (path) => !leftOut.includes(path) });
  return withStagedEdit(root);
}

/** Likewise, with `times` copies of the release's two modules. Each pair has its own codes and refers only to itself. */
export function generatedProject(release, root, times) {
  const source = join(release, 'src');
  const files = readdirSync(source, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((file) => [relative(source, file), readFileSync(file, 'utf8')]);
  for (let copy = 0; copy < times; copy += 1) {
    const suffix = copy === 0 ? '' : String(copy);
    for (const [path, text] of files) {
      const file = join(root, 'src', path.replace(/^[^/]+/, `$&${suffix}`));
      // The last line break keeps the copies' bytes apart, so that git cannot hand over one blob for all.
      const recoded = text.replace(/(?:_bmad\/|^\s*(?:code|module): "?|^)(?:bmm|core)(?=[/",\n])/gm, `$&${suffix}`);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, recoded + '\n'.repeat(copy));
    }
  }
  return withStagedEdit(root);
}

/** A repository with one module of many skills. Each has four steps and a help row, and calls the one before it. */
export function skillsProject(root, count) {
  const names = Array.from({ length: count }, (_, index) => `shop-task-${index}`);
  const advice = 'Ask the user what they need, note the answer in the draft, and read it back to them.\n\n'.repeat(20);
  const onward = (step, folder) => `Read fully and follow \`${folder}/step-0${step}-work.md\`.\n`;
  const skillFiles = (name, index) => [
    [
      `src/${name}/SKILL.md`,
      `---\nname: ${name}\ndescription: Does task ${index}. Use when asked for it.\n---\n\n# Task ${index}\n\n` +
        `${advice}Invoke the \`${names.at(index - 1)}\` skill if the user asks for it.\n\n${onward(1, './steps')}`,
    ],
    ...[1, 2, 3, 4].map((step) => [
      `src/${name}/steps/step-0${step}-work.md`,
      `# Step ${step}: Task ${index}\n\n${advice}${step < 4 ? onward(step + 1, '.') : ''}`,
    ]),
  ];
  const rows = names.map((name, index) => `Shop,${name},Task ${index},T${index},Does it,,,anytime,,,false,,\n`);
  const plugin = { name: 'shop', source: './', skills: names.map((name) => `./src/${name}`) };
  const files = [
    ['src/module.yaml', 'code: shop\nname: Shop\ndescription: Runs a shop\n'],
    ['src/module-help.csv', `${HELP_HEADER}\n${rows.join('')}`],
    [
      '.claude-plugin/marketplace.json',
      JSON.stringify({ name: 'shop', owner: { name: 'Bench' }, plugins: [plugin] }, null, 2),
    ],
    ...names.flatMap(skillFiles),
  ];
  for (const [path, text] of files) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return committed(root);
}

export function gitIn(root) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
  return (...args) => execFileSync('git', args, { cwd: root, env, stdio: 'pipe' });
}

function withStagedEdit(root) {
  stageNewEdit(committed(root));
  return root;
}

export function committed(root) {
  const git = gitIn(root);
  git('init');
  git('config', 'user.name', 'Bench');
  git('config', 'user.email', 'bench@example.invalid');
  git('config', 'gc.auto', '0');
  git('add', '--all');
  git('commit', '--quiet', '--message', 'Start');
  git('tag', 'start');
  // As in a clone, the objects are packed.
  git('repack', '-adq');
  return root;
}

let edits = 0;

/** As in daily work, the last edit is committed and a new one is staged, so no round finds its own in the cache. */
export function stageNewEdit(root) {
  const git = gitIn(root);
  edits += 1;
  git('commit', '--quiet', '--allow-empty', '--message', 'Edit');
  appendFileSync(join(root, EDITED_STEP), `\nThank the user ${edits} times before going on.\n`);
  git('add', EDITED_STEP);
}
