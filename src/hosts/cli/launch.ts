#!/usr/bin/env node
// Start-up is most of a hook's time, so this small file loads only the bundle that the command needs.
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { ExitCode } from '../../util/index.js';
import { cachePath, removeOldest } from '../cache-folder.js';

/** The commands and flags that `lint.cjs` leaves out. The build fills them in. */
declare const BEYOND_LINT: readonly string[];

const MAX_CODE_FOLDERS = 40;
const LEAST_NODE = 20;

if (Number.parseInt(process.versions.node, 10) < LEAST_NODE) {
  console.error(`bmad-lint: Node ${LEAST_NODE} or later is needed, and this is Node ${process.versions.node}.`);
  process.exit(ExitCode.cannotRun);
}

// Node 22.8 and later can keep compiled code between runs.
const { enableCompileCache }: { enableCompileCache?(folder: string): unknown } = require('node:module');
const words = process.argv.slice(2);
const bundle = require.resolve(words.some((word) => BEYOND_LINT.includes(word)) ? './all.cjs' : './lint.cjs');
const kindOfRun = words.filter((word) => word.startsWith('-') || BEYOND_LINT.includes(word));
// Projects need different code, for their formats and their team's rules.
const folder = words.includes('--no-cache') ? undefined : cachePath('code', [bundle, process.cwd(), ...kindOfRun]);

if (folder !== undefined && enableCompileCache) {
  if (existsSync(folder)) enableCompileCache(folder);
  else process.on('exit', (code) => code === ExitCode.cannotRun || keepCompiledCode(folder));
}
require(bundle).runCommandLine();

/** Node keeps only the functions that are compiled when a file is loaded. After a run, they are all that it needed. */
function keepCompiledCode(folder: string): void {
  try {
    enableCompileCache?.(folder);
    if (!existsSync(folder)) return;
    for (const file of Object.keys(require.cache)) {
      if (file !== bundle && dirname(dirname(file)) !== __dirname) continue;
      delete require.cache[file];
      require(file);
    }
    removeOldest(dirname(folder), MAX_CODE_FOLDERS);
  } catch {
    // A cache that cannot be written only costs time.
  }
}
