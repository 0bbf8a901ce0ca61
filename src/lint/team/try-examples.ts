import { componentsOf, Project } from '../../project/index.js';
import { memoryTree } from '../../tree/index.js';
import { DEFAULT_CONFIG } from '../config.js';
import { lintWithUpstream } from '../lint.js';
import { exampleFiles, exampleScope } from './examples.js';
import type { TeamRule } from './public-types.js';
import { ruleFrom } from './rules.js';
import { subjectsOf } from './subjects.js';

export interface Trial {
  readonly rule: string;
  readonly example: 'failing' | 'passing';
  /** How the example contradicts its rule. Absent when it does not. */
  readonly fault?: string;
}

/** Lints each example of a team rule as a module of its own. */
export function tryExamples(written: TeamRule): Trial[] {
  return (['failing', 'passing'] as const).flatMap((example) => {
    const given = written.examples?.[example];
    if (given === undefined) return [];
    const tree = memoryTree(exampleFiles(written.on, given));
    const rule = ruleFrom({ ...written, ...exampleScope(written, given), severity: 'error' });
    const config = { ...DEFAULT_CONFIG, modules: [''] };
    // Folders with names such as `example` count only when they are asked for.
    const project = new Project(tree, config, { requested: tree.paths });
    const [first] = lintWithUpstream([rule], project, config).findings;
    const found = first && `${first.file}:${first.line}: ${first.hint ?? first.message}`;
    const fault = example === 'passing' ? found : found ? undefined : 'The rule finds nothing in it.';
    return { rule: written.id, example, ...(fault !== undefined && { fault }) };
  });
}

/** Whether `on` chooses nothing in the project, as with a glob that does not start at its root. */
export function isIdle({ on }: TeamRule, { modules }: Project): boolean {
  return modules.flatMap(componentsOf).every((component) => subjectsOf(component, on).length === 0);
}
