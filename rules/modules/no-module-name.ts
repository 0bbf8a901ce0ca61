import { defineModuleRule, type Rule } from '../../src/lint/index.js';
import { REGISTRY_MODULE } from '../example-components.js';
import { lines } from '../examples.js';
import { requireText } from '../fields.js';
import { basisIfSelfInstalled } from '../install/subjects.js';
import { soundManifest } from '../subjects.js';

export const noModuleName: Rule = defineModuleRule({
  id: 'MOD-102',
  name: 'no-module-name',
  kind: 'validation',
  severity: 'warning',
  registry: 'error',
  strict: 'error',
  summary: "A module's manifest has no `name`.",
  explanation:
    "The registry format identifies a module by its name. BMAD's installer shows it in the list of modules to " +
    'choose from. It is a note in a module that installs itself, with a `bin` in `package.json` and no plugin list.',
  examples: {
    failing: { '_bmad/trip/module.yaml': lines('version: 1.0.0', 'description: Plans journeys by rail') },
    passing: REGISTRY_MODULE,
  },
  // The first alphas of BMAD 6 kept only questions in their manifest.
  subjects: (scope) => soundManifest(scope).filter(({ path }) => !path.includes('_module-installer/')),
  check: (manifest, scope) =>
    [...requireText(manifest, 'name', 'module')].map((problem) => ({
      ...problem,
      basis: basisIfSelfInstalled(scope),
    })),
});
