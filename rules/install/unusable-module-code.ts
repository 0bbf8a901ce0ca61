import { BARE_KEY, centralSettingsIn, RESERVED_CODES } from '../../src/formats/skills/index.js';
import { defineModuleRule, type Rule } from '../../src/lint/index.js';
import { nodeAt, stringAt } from '../../src/syntax/index.js';
import { lines } from '../examples.js';
import { INSTALLABLE } from './examples.js';
import { basisForInstall, customManifests } from './subjects.js';

export const unusableModuleCode: Rule = defineModuleRule({
  id: 'INS-004',
  name: 'unusable-module-code',
  kind: 'validation',
  severity: 'error',
  summary: "A module's `code` is one that BMAD keeps for itself, or is not a plain word.",
  explanation:
    "The code names the module's folder under `_bmad/`, and goes without quotes into `config.toml`. A space or a " +
    'brace makes that file unreadable for every module, as soon as this one has a setting. `core` and `bmm` ' +
    "replace BMAD's own modules, and a module named like one of the installer's folders, such as `custom`, gets " +
    'no configuration and no help.',
  examples: {
    shared: INSTALLABLE,
    failing: { 'src/module.yaml': lines('code: custom', 'name: Trip Planner') },
    passing: {},
  },

  subjects: customManifests,
  *check({ path: file, data }, scope) {
    const code = stringAt(data, 'code');
    const place = { file, span: nodeAt(data, 'code'), basis: basisForInstall(scope) };
    if (!code?.trim()) return;
    if ([...RESERVED_CODES, 'core', 'bmm'].includes(code)) {
      yield { ...place, message: `BMAD keeps the folder _bmad/${code} for itself.`, hint: 'Choose another code.' };
    } else if (!BARE_KEY.test(code)) {
      const breaksFile = centralSettingsIn(data).length > 0 && !code.split('.').every((part) => BARE_KEY.test(part));
      yield {
        ...place,
        message: `The code ${code} cannot name a section of the installed config.toml${breaksFile ? ', which then does not parse' : ''}.`,
        hint: 'Use only letters, digits, hyphens and underscores.',
        basis: breaksFile ? place.basis : 'no-settings',
      };
    }
  },
});
