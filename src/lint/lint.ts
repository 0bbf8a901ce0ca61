import type { Module } from '../formats/index.js';
import { componentsOf, intentionalLoopsIn, Project, resultKey } from '../project/index.js';
import { counted, fingerprint, type Progress } from '../util/index.js';
import type { Config } from './config.js';
import { compareFindings, type Finding } from './finding.js';
import { type LintResult, type ModuleResult, summarise } from './result.js';
import type { Rule } from './rule.js';
import { checkComponent, checkModule } from './run-rules.js';
import { withTeamRules } from './team/rules.js';
import { excused } from './upstream.js';

export function lintProject(
  rules: readonly Rule[],
  project: Project,
  config: Config,
  chosen?: readonly Module[],
  progress?: Progress,
): LintResult {
  const result = lintWithUpstream(rules, project, config, chosen, progress);
  const excuse = (findings: readonly Finding[]): Finding[] => findings.map((finding) => excused(finding, config));
  const modules = result.modules.map((module) => ({ ...module, findings: excuse(module.findings) }));
  const findings = modules.flatMap((module) => module.findings).sort(compareFindings);
  return { findings, modules, summary: summarise(findings, modules) };
}

/**
 * Lints without lowering the findings in upstream's files to notes, as a comparison of two states needs. Results from
 * the project's earlier states are reused if their inputs are unchanged.
 */
export function lintWithUpstream(
  rules: readonly Rule[],
  project: Project,
  config: Config,
  chosen: readonly Module[] = project.modules,
  progress?: Progress,
): LintResult {
  // They would all be opened anyway. This way a project past the limit on its size is refused before any work on it.
  if (Project.resultsOf(project).startsCold)
    for (const file of chosen.flatMap(({ sources }) => sources)) project.documents.get(file);
  const run = fingerprint(JSON.stringify([config, rules.map(({ id }) => id)]));
  // The count of one module would never move, so its folders are counted.
  const isAlone = chosen.length === 1;
  const modules = Array.from(counted(chosen, 'Linting module', isAlone ? undefined : progress), (module) =>
    project.resultOf(resultKey(`findings ${run}`, module), () =>
      lintModule(withTeamRules(rules, config), project, module, config, run, isAlone ? progress : undefined),
    ),
  );
  const findings = modules.flatMap((module) => module.findings).sort(compareFindings);
  return { findings, modules, summary: summarise(findings, modules) };
}

function lintModule(
  rules: readonly Rule[],
  project: Project,
  module: Module,
  config: Config,
  run: string,
  progress?: Progress,
): ModuleResult {
  const scope = { project, module, config };
  const outcomes = [
    ...Array.from(counted(componentsOf(module), 'Linting folder', progress), (component) =>
      project.resultOf(resultKey(`component rules ${run}`, module, component.folder), () =>
        checkComponent(rules, { ...scope, component }),
      ),
    ),
    project.resultOf(resultKey(`module rules ${run}`, module), () => checkModule(rules, scope)),
  ];
  const used = new Set(outcomes.flatMap(({ usedSuppressions }) => usedSuppressions));
  const findings = outcomes.flatMap((outcome) => [
    ...outcome.findings,
    ...outcome.unlessUsed.flatMap(({ suppression, finding }) => (used.has(suppression) ? [] : finding)),
  ]);
  const total = (count: 'applicable' | 'passed' | 'files'): number =>
    outcomes.reduce((sum, outcome) => sum + outcome[count], 0);
  const { name, root, layout, installed } = module;
  return {
    name,
    path: root || '.',
    layout,
    installed,
    // Rounded down, so that 100 means that every check passed.
    score: total('applicable') === 0 ? 100 : Math.floor((100 * total('passed')) / total('applicable')),
    files: total('files'),
    findings: withoutSymptoms(findings, rules).sort(compareFindings),
    intentionalLoops: intentionalLoopsIn(project, module),
  };
}

function withoutSymptoms(findings: readonly Finding[], rules: readonly Rule[]): Finding[] {
  const ids = rules.filter(({ explainsItsLines }) => explainsItsLines).map(({ id }) => id);
  const causes = findings.filter(({ rule, severity }) => severity === 'error' && ids.includes(rule));
  return findings.filter(
    ({ rule, file, line }) =>
      !causes.some(
        (cause) => cause.rule !== rule && cause.file === file && cause.line <= line && line <= cause.endLine,
      ),
  );
}
