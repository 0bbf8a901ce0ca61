// Writes docs/rules/ from the rule files. With --check it writes nothing, and fails if a page is stale.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { compileSchemas } from './compile-schemas.js';

const FOLDER = 'docs/rules';
const BUNDLE = 'node_modules/.cache/rule-pages.cjs';

/** Node 20 cannot import TypeScript, so the rules are bundled first. */
async function generatePages() {
  compileSchemas();
  const contents = "export { RULES } from './rules/index.ts'; export * from './src/report/rule-pages.ts';";
  await build({
    stdin: { contents, resolveDir: '.' },
    bundle: true,
    platform: 'node',
    outfile: BUNDLE,
    logLevel: 'warning',
  });
  const { RULES, ruleIndexPage, rulePage } = createRequire(import.meta.url)(`../${BUNDLE}`);
  return new Map([['README.md', ruleIndexPage(RULES)], ...RULES.map((rule) => [`${rule.id}.md`, rulePage(rule)])]);
}

const { check } = parseArgs({ options: { check: { type: 'boolean' } } }).values;
const pages = await generatePages();
const present = existsSync(FOLDER) ? readdirSync(FOLDER) : [];
const contentOf = (name) => (present.includes(name) ? readFileSync(`${FOLDER}/${name}`, 'utf8') : undefined);
const stale = [...new Set([...pages.keys(), ...present])].filter((name) => contentOf(name) !== pages.get(name));

if (check && stale.length > 0) {
  console.error(`Out of date in ${FOLDER}: ${stale.join(', ')}. Run \`npm run docs\`.`);
  process.exitCode = 1;
} else if (!check) {
  mkdirSync(FOLDER, { recursive: true });
  for (const name of stale) {
    if (pages.has(name)) writeFileSync(`${FOLDER}/${name}`, pages.get(name));
    else rmSync(`${FOLDER}/${name}`);
  }
}
