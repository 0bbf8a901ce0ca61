import type { ProjectSettings } from '../project/public-types.js';
import type { Level } from './finding.js';
import type { TeamRule } from './team/public-types.js';

export const CONFIG_FILE = '.bmad-lint.yaml';

export type Preset = 'recommended' | 'strict';

/** Keyed by rule id, rule name, family or tag. */
export type RuleLevels = Readonly<Record<string, Level>>;

export interface Config extends ProjectSettings {
  readonly preset: Preset;
  /** Findings in upstream's files keep their severity, and do not become notes. */
  readonly upstream?: boolean;
  readonly rules: RuleLevels;
  readonly overrides: readonly { readonly files: readonly string[]; readonly rules: RuleLevels }[];
  readonly custom?: readonly TeamRule[];
  /** The text of each file that the configuration extends, by its path in the project. */
  readonly extended?: Readonly<Record<string, string>>;
  readonly tools: readonly string[];
  readonly maxFileKilobytes: number;
  /** `listing` is in characters, and the others are in tokens. */
  readonly budgets?: { readonly listing?: number; readonly entry?: number; readonly run?: number };
  readonly plans: {
    readonly changelog: string;
    readonly auditFolder: string;
    readonly bump?: 'none' | 'patch' | 'minor' | 'major' | 'auto';
  };
  readonly elicitation: {
    readonly gateAtRisk: 'none' | 'low' | 'medium' | 'high' | 'critical';
    /** Whether a plan that removes or bypasses a step's checkpoint needs a person's answer. */
    readonly gateCheckpoints?: boolean;
    readonly allowYolo: boolean;
  };
  readonly codemachine: { readonly externalIds: readonly string[] };
}

export const DEFAULT_CONFIG: Config = {
  preset: 'recommended',
  rules: {},
  overrides: [],
  ignore: [],
  modules: [],
  variables: {},
  tools: [],
  maxFileKilobytes: 100,
  plans: { changelog: 'CHANGELOG.md', auditFolder: '.bmad-lint/audit' },
  elicitation: { gateAtRisk: 'none', allowYolo: true },
  codemachine: { externalIds: [] },
};
