// The linter's own source, for checks that lint thousands of states and cannot start a process for each.
import { mkdtempSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { scratch } from './corpus.js';

const FOLDERS = ['src/checkpoints', 'src/git', 'src/lint', 'src/project', 'src/tree', 'rules'];

/** All that these files of the source export. */
export async function load(files) {
  const outfile = join(mkdtempSync(join(scratch, 'source-')), 'source.cjs');
  await build({
    stdin: {
      contents: files.map((file) => `export * from './${file}';`).join('\n'),
      resolveDir: resolve(import.meta.dirname, '../..'),
    },
    bundle: true,
    platform: 'node',
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
    outfile,
    logLevel: 'warning',
  });
  return createRequire(import.meta.url)(outfile);
}

export const source = await load(FOLDERS.map((folder) => `${folder}/index.ts`));

/** What the rules about a change say of its checkpoints, as `--staged` would. */
export function checkpointFindings(change) {
  const rules = source.RULES.filter(({ id }) => id === 'ELI-019' || id === 'ELI-021');
  return source.findingsAboutChange(rules, [change], source.DEFAULT_CONFIG);
}
