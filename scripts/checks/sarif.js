#!/usr/bin/env node
// Checks our SARIF against the official schema and sarif-multitool's rules for GitHub. Needs a build.
// Usage: sarif.js [PROJECT...]. With no project it lints the fixtures, after breaking one.
import assert from 'node:assert';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const REPOSITORY = resolve(import.meta.dirname, '../..');
const MULTITOOL = `@microsoft/sarif-multitool-${process.platform}`;
const TOOLS = [`${MULTITOOL}@5.7.0`, 'ajv@8.20.0', 'ajv-formats@3.0.1'];

const scratch = mkdtempSync(join(tmpdir(), 'bmad-lint-sarif-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

execFileSync('npm', ['install', '--prefix', scratch, '--prefer-offline', '--no-audit', '--silent', ...TOOLS]);
const tool = createRequire(join(scratch, 'package.json'));
const ajv = new (tool('ajv/dist/2020'))({ strict: false });
tool('ajv-formats')(ajv);
const matchesSchema = ajv.compile(tool(`${MULTITOOL}/sarif-2.1.0.json`));

function faultsOf(file) {
  const verdict = join(scratch, 'verdict.json');
  const args = ['validate', file, '--rule-kind', 'Sarif;Ghas', '--output', verdict, '--log', 'ForceOverwrite'];
  // It exits 0 on an invalid file, and its npm wrapper would split the arguments at the semicolon.
  execFileSync(join(scratch, 'node_modules', MULTITOOL, 'Sarif.Multitool'), args);
  const errors = readJson(verdict).runs[0].results.filter(({ level }) => level === 'error');
  return [
    ...(matchesSchema(readJson(file)) ? [] : [ajv.errorsText(matchesSchema.errors)]),
    ...errors.map(({ ruleId, message }) => `${ruleId} ${message.id} ${message.arguments?.join(' ')}`),
  ];
}

function brokenFixtures() {
  const project = join(scratch, 'project');
  cpSync(join(REPOSITORY, 'fixtures'), project, { recursive: true });
  mkdirSync(join(project, 'odd (name) é#'));
  const skill = '---\nname: Other\n---\n\n<!-- bmad-lint-disable-next-line {0} -->\nRead [this](./absent.md).  \n';
  writeFileSync(join(project, 'odd (name) é#/SKILL.md'), skill);
  return project;
}

const file = join(scratch, 'report.sarif');
const named = process.argv.slice(2);
for (const project of named.length > 0 ? named : [brokenFixtures()]) {
  const args = [join(REPOSITORY, 'dist/cli.cjs'), '--preset', 'strict', '--format', 'sarif', '--output', file, '.'];
  const { status, stderr } = spawnSync(process.execPath, args, { cwd: project, encoding: 'utf8' });
  assert(status === 0 || status === 1, stderr);
  assert.deepEqual(faultsOf(file), []);
  console.log(`${project}: valid SARIF with ${readJson(file).runs[0].results.length} results.`);
}

// The rules for GitHub are off unless asked for, so make sure that they ran.
const spoiled = readJson(file);
for (const rule of spoiled.runs[0].tool.driver.rules) delete rule.help;
writeFileSync(file, JSON.stringify(spoiled));
assert.notDeepEqual(faultsOf(file), [], 'sarif-multitool accepted rules with no help.');
