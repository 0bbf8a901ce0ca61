// Compares `bmad-lint breaking` with what really stops working between consecutive releases of BMAD. For each pair it
// installs the older, overrides every key and setting, upgrades, and asks the resolver and the installed files.
// usage: node scripts/checks/breaking.js PACKAGE PACKAGE...
// Each is the folder of a release of bmad-method, installed from npm, oldest first. Python 3.11 or later runs its scripts.

import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import {
  commandsIn,
  helpCodes,
  install,
  menuCodes,
  overriddenSettings,
  overrideEveryKey,
  overrideEverySetting,
  repository,
  settingsIn,
  working,
} from './installer/application.js';

const packages = process.argv.slice(2);
if (packages.length < 2) {
  console.error('usage: node scripts/checks/breaking.js PACKAGE PACKAGE...');
  process.exit(2);
}

/** A compiled agent gets these from its installer, and not from its module. */
const BUILT_IN_CODES = ['MH', 'CH', 'PM', 'DA'];

/** The names that work in an install, each as a kind, an owner and a name. */
function namesIn(app) {
  const commands = commandsIn(app);
  const codesOf = ([owner, text]) =>
    menuCodes(app, owner, text).flatMap((name) =>
      BUILT_IN_CODES.includes(name) ? [] : { kind: 'menu-code', owner, name },
    );
  return [
    ...[...commands.keys()].map((name) => ({ kind: 'command', owner: name, name })),
    ...[...commands].flatMap(codesOf),
    ...helpCodes(app, commands).map(([name, owner]) => ({ kind: 'help-code', owner, name })),
  ];
}

/** What worked for a user of these modules, each marked if it stopped. */
function upgrade(scratch, older, newer, modules) {
  const [app, fresh] = ['app', 'fresh'].map((name) => repository(scratch, `${name}-${modules}`));
  install(app, older, modules);
  const [names, settings] = [namesIn(app), settingsIn(app)];
  const keys = working(app, overrideEveryKey(app));
  overrideEverySetting(app);
  install(app, newer, modules, '--action', 'update');
  // An update keeps old answers, so only a fresh install shows which settings are still asked for.
  install(fresh, newer, modules);
  const [namesNow, keysNow, overridden] = [namesIn(app), working(app, keys), overriddenSettings(app)];
  // An early installer leaves a removed agent in place. It is printed, and counts as lost. A shim is kept on purpose.
  const shipped = commandsIn(fresh);
  for (const [name, text] of commandsIn(app)) if (text.includes('lifecycle: shim')) shipped.set(name, text);
  const leftovers = namesNow
    .filter(({ kind, name }) => kind === 'command' && !shipped.has(name))
    .map(({ name }) => name);
  if (leftovers.length > 0) console.log(`  left behind by the update of ${modules}: ${leftovers.join(', ')}`);
  // A help code may pass to a successor, but not to a command that had the same code all along.
  const hadCode = (now) =>
    names.some(({ kind, name, owner }) => kind === now.kind && name === now.name && owner === now.owner);
  const isSame = (old, now) =>
    old.kind === now.kind &&
    old.name === now.name &&
    (old.owner === now.owner || (old.kind === 'help-code' && !hadCode(now)));
  const reaches = (name) =>
    settingsIn(fresh).some((now) => now === name || (!overridden && now.endsWith(name.slice(name.indexOf('.')))));
  return [
    ...names.map((each) => ({
      ...each,
      stopped: leftovers.includes(each.owner) || !namesNow.some((now) => isSame(each, now)),
    })),
    ...keys.map((each) => ({
      kind: 'override-key',
      owner: each.skill,
      name: `${each.table}.${each.key}`,
      stopped: !keysNow.includes(each),
    })),
    ...settings.map((name) => ({
      kind: 'setting',
      name: name.split('.')[1],
      stopped: !reaches(name) || overridden?.includes(name) === false,
    })),
  ];
}

function listedChanges(scratch, older, newer) {
  const source = repository(scratch, 'source');
  cpSync(join(older, 'src'), join(source.root, 'src'), { recursive: true });
  source.git('add', '-A');
  source.git('commit', '-qm', 'Release');
  rmSync(join(source.root, 'src'), { recursive: true });
  cpSync(join(newer, 'src'), join(source.root, 'src'), { recursive: true });
  return source.lint('breaking', '--base', 'HEAD').modules.flatMap(({ changes }) => changes);
}

/** The loss of a command covers its keys and codes. A classic command has a prefix before its name. */
function covers(change, thing) {
  const isCalled = (name) => thing.owner === name || new RegExp(`^bmad-(?:agent-)?(?:bmm-)?${name}$`).test(thing.owner);
  if (change.kind === 'setting') return thing.kind === 'setting' && thing.name === change.name;
  if (change.owner === 'help') return thing.kind === 'help-code' && thing.name === change.name;
  if (change.owner) return thing.kind === change.kind && thing.name === change.name && isCalled(change.owner);
  return isCalled(change.name);
}

let faults = 0;
for (const [index, newer] of packages.slice(1).entries()) {
  const older = packages[index];
  const scratch = mkdtempSync(join(tmpdir(), 'bmad-lint-breaking-'));
  const [withBmm, alone] = ['bmm', 'core'].map((modules) => upgrade(scratch, older, newer, modules));
  const stopped = [...withBmm, ...alone].filter((thing) => thing.stopped);
  const breaking = listedChanges(scratch, older, newer).filter((change) => change.breaking);
  const missed = stopped.filter((thing) => !breaking.some((change) => covers(change, thing)));
  const wrong = breaking.filter((change) => !stopped.some((thing) => covers(change, thing)));
  for (const [label, list] of Object.entries({ missed, wrong }))
    for (const { kind, name, owner = '' } of list) console.log(`  ${label}  ${kind} ${name} ${owner}`);
  const count = (things) => `${things.filter((thing) => thing.stopped).length} of ${things.length}`;
  console.log(
    `${basename(older)} to ${basename(newer)}: ${count(withBmm)} stopped with BMM, ${count(alone)} without; ` +
      `${breaking.length} breaking changes, ${missed.length} missed, ${wrong.length} wrong`,
  );
  faults += missed.length + wrong.length + (withBmm.length === 0 ? 1 : 0);
  rmSync(scratch, { recursive: true });
}
process.exitCode = faults > 0 ? 1 : 0;
