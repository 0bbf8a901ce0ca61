import type { Rule } from '../src/lint/index.js';
import { compareText } from '../src/util/index.js';
import * as agents from './agents/index.js';
import * as applications from './applications/index.js';
import * as bmod from './bmod/index.js';
import * as commands from './commands/index.js';
import * as cost from './cost/index.js';
import * as cycles from './cycles/index.js';
import * as elicitation from './elicitation/index.js';
import * as elicitationChanges from './elicitation-changes/index.js';
import * as install from './install/index.js';
import * as loops from './loops/index.js';
import * as modules from './modules/index.js';
import * as overrides from './overrides/index.js';
import * as plugins from './plugins/index.js';
import { REFERENCE_RULES } from './references/index.js';
import * as render from './render/index.js';
import * as settings from './settings/index.js';
import * as skills from './skills/index.js';
import * as style from './style/index.js';
import { unusedSuppression } from './suppressions/unused-suppression.js';
import * as syntax from './syntax/index.js';
import * as workflows from './workflows/index.js';

const byId = (family: Record<string, Rule>): Rule[] => Object.values(family).sort((a, b) => compareText(a.id, b.id));

export const RULES: readonly Rule[] = [
  ...byId(syntax),
  ...REFERENCE_RULES,
  ...[
    cycles,
    agents,
    workflows,
    modules,
    skills,
    plugins,
    install,
    render,
    settings,
    commands,
    bmod,
    style,
    cost,
    elicitation,
    elicitationChanges,
    loops,
    overrides,
    applications,
  ].flatMap(byId),
  unusedSuppression,
];
