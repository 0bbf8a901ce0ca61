import { formatOf } from '../../src/formats/index.js';
import { hasValue, unitsOf } from '../../src/formats/skills/index.js';
import { defineModuleRule, type Rule } from '../../src/lint/index.js';
import { baseName } from '../../src/util/index.js';
import { lines, skillFile, TRIP_MODULE } from '../examples.js';
import { requireText } from '../fields.js';
import { basisIfSelfInstalled } from '../install/subjects.js';
import { soundManifest } from '../subjects.js';

export const noModuleCode: Rule = defineModuleRule({
  id: 'MOD-108',
  name: 'no-module-code',
  kind: 'validation',
  severity: 'error',
  summary: "The `module.yaml` of a module for BMAD's installer has no `code`.",
  explanation:
    "The code is the module's identity and the name of its folder once installed, so the installer passes over a " +
    'module without one. A module is meant for that installer when it has skills, `*.agent.yaml` files, a help ' +
    "catalogue or questions to ask. If a plugin lists the module's skills, the installer uses the plugin's name as " +
    'the code, and this is a note. If there is no plugin list and the skills lie beside `module.yaml`, it uses the ' +
    "folder's name, and this is a warning." +
    ' It is a note in a module that installs itself, with a `bin` in `package.json` and no plugin list.',
  examples: {
    shared: { 'src/plan/SKILL.md': skillFile('plan', 'Ask where to.') },
    failing: { 'src/module.yaml': lines('name: Trip Planner') },
    passing: TRIP_MODULE,
  },

  subjects: (scope) =>
    soundManifest(scope).filter(
      ({ path }) => formatOf(scope.module).requires.includes('code') && baseName(path) === 'module.yaml',
    ),
  *check(manifest, scope) {
    const unit = unitsOf(scope.project, scope.module).find(({ code }) => code);
    if (!unit || hasValue(manifest.data, 'code')) {
      for (const problem of requireText(manifest, 'code', 'module'))
        yield { ...problem, basis: basisIfSelfInstalled(scope) };
      return;
    }
    const name = unit.plugin ? `its plugin's name, ${unit.code}` : "its folder's name";
    const message = `The module has no code, so it is installed under ${name}.`;
    const basis = basisIfSelfInstalled(scope) ?? (unit.plugin ? 'named-by-plugin' : 'named-by-folder');
    yield { file: manifest.path, message, hint: 'Add the key code.', basis };
  },
});
