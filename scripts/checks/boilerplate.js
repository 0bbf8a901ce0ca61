#!/usr/bin/env node
// Checks that a migration knows each line that a release's agent compiler writes, and prints the fingerprints it lacks.
// Usage: boilerplate.js PACKAGE...   Each is the folder of a release of bmad-method from 6.0.0-alpha.7 to 6.2.0.
// Needs a build.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from './source.js';

const { isBoilerplate, lineFingerprint } = await load(['src/formats/classic/ported-boilerplate.ts']);

const TEMPLATE = /(?:^|\/)(?:activation-steps|handler-[\w-]+)\.(?:txt|xml)$/;
const lines = process.argv.slice(2).flatMap((folder) =>
  readdirSync(join(folder, 'src/utility'), { recursive: true })
    .filter((file) => TEMPLATE.test(file))
    .flatMap((file) =>
      readFileSync(join(folder, 'src/utility', file), 'utf8')
        .replace(/<\/?(?:step|handler)\b[^>]*>|\{AGENT_SPECIFIC_STEPS\}/g, '')
        .replaceAll('{{module}}', 'core')
        .split('\n')
        .filter((line) => line.trim()),
    ),
);
const unknown = new Set(lines.filter((line) => !isBoilerplate(line, '')).map((line) => lineFingerprint(line, '')));
console.log(`${lines.length} lines, and ${unknown.size} unknown fingerprints.\n${[...unknown].sort().join(' ')}`);
if (lines.length === 0 || unknown.size > 0) process.exitCode = 1;
