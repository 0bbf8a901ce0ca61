// Works out what a change introduces: the findings of the later state that its parent states did not have.
import type { Module } from '../formats/index.js';
import {
  changedModules,
  destinationsOf,
  type Project,
  type ProjectChange,
  withLostReferences,
} from '../project/index.js';
import { isWithin, memoize, type Progress } from '../util/index.js';
import { compareStates } from './compare.js';
import type { Config } from './config.js';
import { compareFindings, type Finding } from './finding.js';
import { inheritedFindings, type ParentState } from './inherited.js';
import { lintWithUpstream } from './lint.js';
import { type LintResult, type ModuleResult, summarise } from './result.js';
import type { Rule } from './rule.js';
import { toFinding } from './run-rules.js';
import { isEnabled, levelOf } from './severity.js';
import { authorOf, excused } from './upstream.js';

export interface ChangeSettings {
  /** Report the findings that were there before the change too. */
  readonly all?: boolean | undefined;
  /**
   * Project paths. A folder limits the run to its modules. A file does not, since a hook's list omits deleted files.
   */
  readonly paths?: readonly string[];
  /** True if the configuration changed, which affects every module. */
  readonly reconfigured?: boolean;
  readonly progress?: Progress;
}

/**
 * Lints a change. The result lists the modules that it touches or gives new findings, and with `all` those that refer
 * to it. Their scores cover the whole module.
 */
export function lintChanged(
  rules: readonly Rule[],
  parents: readonly [ParentState, ...ParentState[]],
  config: Config,
  { all = false, paths = [], reconfigured = false, progress }: ChangeSettings = {},
): Required<LintResult> {
  const [change] = parents;
  const { project, base } = change;
  const folders = paths.filter((path) => project.files.isFolder(path) || base.files.isFolder(path));
  const chosen = folders.length > 0 ? project.modulesAt(folders) : project.modules;
  const { result, lost } = lintWithLost(rules, parents, config, chosen, progress);
  const results = result.modules;
  const later = { modules: chosen, results, lost, reconfigured };
  const inherited = new Set(parents.flatMap((parent) => inheritedFindings(rules, later, parent)));
  const aboutChange = findingsAboutChange(rules, parents, config).filter(
    ({ file }) => folders.length === 0 || folders.some((folder) => isWithin(file, folder)),
  );

  const touched = new Set<Module | undefined>(reconfigured ? project.modules : changedModules(change));
  const changed = new Set(change.changed);
  const refersToChange = (module: Module): boolean =>
    destinationsOf(project, module).some((path) => changed.has(path) || touched.has(project.moduleOf(path)));
  const isReported = (finding: Finding): boolean => all || !inherited.has(finding);
  const concerned = chosen.flatMap((module, index) => {
    const result = results[index] as ModuleResult;
    const isHarmed = result.findings.some((finding) => !inherited.has(finding));
    return touched.has(module) || isHarmed || (all && refersToChange(module)) ? [{ module, result }] : [];
  });
  const graded = memoize((finding: Finding) =>
    inherited.has(finding) || reconfigured ? excused(finding, config) : gradedAsNew(finding, rules, parents, config),
  );
  const modules = concerned.map(({ module, result }) => {
    const own = aboutChange.filter(({ file }) => project.moduleOf(file) === module);
    return { ...result, findings: [...result.findings.filter(isReported).map(graded), ...own].sort(compareFindings) };
  });
  const found = concerned.flatMap(({ result }) => result.findings);
  const findings = [...found.filter(isReported).map(graded), ...aboutChange].sort(compareFindings);
  const existing = found
    .filter((finding) => inherited.has(finding))
    .map(graded)
    .sort(compareFindings);
  return { findings, existing, modules, summary: { ...summarise(findings, modules), existing: existing.length } };
}

/** Lints the later state. A dead reference that resolved in every parent state is reported whatever excuses it has. */
export function lintWithEvidence(
  rules: readonly Rule[],
  parents: Parameters<typeof withLostReferences>[0],
  config: Config,
  chosen: readonly Module[] = parents[0].project.modules,
  progress?: Progress,
): LintResult {
  return lintWithLost(rules, parents, config, chosen, progress).result;
}

function lintWithLost(
  rules: readonly Rule[],
  parents: Parameters<typeof withLostReferences>[0],
  config: Config,
  chosen: readonly Module[],
  progress?: Progress,
): { result: LintResult; lost: Project['lost'] } {
  const plain = lintWithUpstream(rules, parents[0].project, config, chosen, progress);
  const project = withLostReferences(parents);
  const roots = new Set(chosen.map(({ root }) => root));
  const modules = project.modules.filter(({ root }) => roots.has(root));
  if (project === parents[0].project) return { result: plain, lost: project.lost };
  const results = lintWithUpstream(rules, project, config, modules).modules.map((result, index) =>
    keepingErrors(plain.modules[index] as ModuleResult, result, project.lost),
  );
  const findings = results.flatMap((result) => result.findings).sort(compareFindings);
  return { result: { findings, modules: results, summary: summarise(findings, results) }, lost: project.lost };
}

/** Knowing that a reference resolved before may make its finding graver, and never milder than in a whole run. */
function keepingErrors(plain: ModuleResult, informed: ModuleResult, lost: Project['lost']): ModuleResult {
  const placeOf = ({ file, line, column }: Finding): string => `${line}:${column}:${file}`;
  const errorsOf = ({ findings }: ModuleResult): Finding[] =>
    findings.filter(({ file, severity }) => severity === 'error' && lost.has(file));
  const grave = new Set(errorsOf(informed).map(placeOf));
  const kept = errorsOf(plain).filter((error) => !grave.has(placeOf(error)));
  if (kept.length === 0) return informed;
  const places = new Set(kept.map(placeOf));
  const others = informed.findings.filter((finding) => !places.has(placeOf(finding)));
  return { ...informed, findings: [...others, ...kept].sort(compareFindings) };
}

/**
 * The severity of a new finding. One that is caused by a change to another file is a regression, which a rule may rank
 * higher than the same fault in a file that always had it.
 */
function gradedAsNew(
  finding: Finding,
  rules: readonly Rule[],
  parents: readonly ProjectChange[],
  config: Config,
): Finding {
  const rule = rules.find(({ id }) => id === finding.rule);
  const authors = rule?.forOwner ? [] : parents.map((parent) => authorOf(finding, parent));
  if (authors.includes('bmad')) return excused({ ...finding, upstream: true }, config);
  if (authors.includes('installer'))
    return finding.severity === 'error' && !config.upstream ? { ...finding, severity: 'warning' } : finding;
  const { file } = finding;
  const isUntouched = parents.every(({ base, changed }) => base.files.isFile(file) && !changed.includes(file));
  if (!rule?.regression || !isUntouched || finding.upstream) return finding;
  const basis = 'broken-by-change';
  const level = levelOf(rule, { file, basis }, config);
  return level === 'off' ? finding : { ...finding, severity: level, basis };
}

/**
 * The findings of the rules that judge the change itself. Suppression comments do not apply, since the same change
 * could add one. For a merge, a finding is kept only if it holds against every parent.
 */
export function findingsAboutChange(
  rules: readonly Rule[],
  parents: readonly ProjectChange[],
  config: Config,
): readonly Finding[] {
  const enabled = rules.filter((rule) => rule.checkChange && isEnabled(rule, config));
  const against = (change: ProjectChange): readonly Finding[] =>
    enabled.flatMap((rule) =>
      (rule.checkChange?.(change, config) ?? []).flatMap((problem) => {
        const { project } = change;
        const level = levelOf(rule, problem, config, project.moduleOf(problem.file));
        if (level === 'off' || project.isIgnored(problem.file)) return [];
        return [toFinding(rule, problem, level, project.documents.get(problem.file))];
      }),
    );
  return parents.map(against).reduce((common, findings) => compareStates(findings, common).existing);
}
