// Writes docs/rules/ from the rules, and the plan's schema from the operations.
// With --check it writes nothing, and fails if one of those files is stale.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { compileSchemas } from './compile-schemas.js';

const FOLDER = 'docs/rules';
const PLAN_SCHEMA = 'rules/schemas/plan.schema.json';
const BUNDLE = 'node_modules/.cache/rule-pages.cjs';

/** Node 20 cannot import TypeScript, so the rules are bundled first. */
async function generatePages() {
  compileSchemas();
  const contents = `
    export { RULES } from './rules/index.ts';
    export * from './src/report/rule-pages.ts';
    export * from './src/refactor/plan-schema.ts';
  `;
  await build({
    stdin: { contents, resolveDir: '.' },
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    outfile: BUNDLE,
    logLevel: 'warning',
  });
  const { RULES, planSchema, ruleIndexPage, rulePage } = createRequire(import.meta.url)(`../${BUNDLE}`);
  return new Map([
    [`${FOLDER}/README.md`, ruleIndexPage(RULES)],
    ...RULES.map((rule) => [`${FOLDER}/${rule.id}.md`, rulePage(rule)]),
    [PLAN_SCHEMA, `${JSON.stringify(planSchema(), null, 2)}\n`],
  ]);
}

const { check } = parseArgs({ options: { check: { type: 'boolean' } } }).values;
const pages = await generatePages();
const present = existsSync(FOLDER) ? readdirSync(FOLDER).map((name) => `${FOLDER}/${name}`) : [];
const contentOf = (file) => (existsSync(file) ? readFileSync(file, 'utf8') : undefined);
const stale = [...new Set([...pages.keys(), ...present])].filter((file) => contentOf(file) !== pages.get(file));

if (check && stale.length > 0) {
  console.error(`Out of date: ${stale.join(', ')}. Run \`npm run docs\`.`);
  process.exitCode = 1;
} else if (!check) {
  mkdirSync(FOLDER, { recursive: true });
  for (const file of stale) {
    if (pages.has(file)) writeFileSync(file, pages.get(file));
    else rmSync(file);
  }
}
