import { RULES } from '../../../rules/index.js';
import { type Config, isUpstreamNote, type LintResult, lintProject } from '../../lint/index.js';
import type { Project } from '../../project/index.js';
import { type LintedChange, lintChange } from '../lint-change.js';
import { loadConfig } from '../load-config.js';
import { loadProject } from '../workspace.js';
import type { Base } from './base.js';
import type { Inputs } from './inputs.js';

/** All that a run found out. */
export interface Review {
  /** What is reported and decides the outcome. */
  readonly result: LintResult;
  /** The findings of the whole project, for code scanning, which closes every alert that an upload leaves out. */
  readonly fullScan: LintResult;
  readonly project: Project;
  readonly config: Config;
  /** Absent when there was no base. */
  readonly change?: LintedChange;
  /** Says why there was no base. */
  readonly caveat?: string;
  readonly passed: boolean;
}

export async function reviewCheckout(root: string, base: Base, inputs: Inputs): Promise<Review> {
  const linted = await ('commit' in base ? sinceBase(root, base.commit, inputs) : whole(root, base.whyNone, inputs));
  const { errors, warnings } = linted.result.summary;
  // Notes in upstream's files are only counted, since an upgrade of BMAD can bring hundreds.
  const findings = linted.result.findings.filter((finding) => !isUpstreamNote(finding));
  return { ...linted, result: { ...linted.result, findings }, passed: errors === 0 && warnings <= inputs.maxWarnings };
}

async function sinceBase(root: string, commit: string, inputs: Inputs): Promise<Omit<Review, 'passed'>> {
  const change = await lintChange(root, { kind: 'since', commit }, inputs);
  return {
    result: change.result,
    fullScan: lintProject(RULES, change.after, change.config),
    project: change.after,
    config: change.config,
    change,
  };
}

async function whole(root: string, whyNoBase: string, inputs: Inputs): Promise<Omit<Review, 'passed'>> {
  const config = await loadConfig(root, inputs);
  const project = loadProject({ root, config, paths: [] });
  const result = lintProject(RULES, project, config);
  const caveat = `There is no base to compare with, so everything was linted and older findings count too. ${whyNoBase}`;
  return { result, fullScan: result, project, config, caveat };
}
