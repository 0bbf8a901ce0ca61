import { isUsed } from '../../src/facts/index.js';
import { jinjaCallIn, packagesOf, type SkillPackage } from '../../src/formats/bmod/index.js';
import type { Module, Skill } from '../../src/formats/index.js';
import { isRenderSource } from '../../src/formats/skills/index.js';
import type { ModuleScope, Problem, Scope } from '../../src/lint/index.js';
import { graphOf } from '../../src/project/index.js';
import { type Document, hasByteOrderMark, type Span, spanAt } from '../../src/syntax/index.js';
import { joinPath } from '../../src/util/index.js';
import { documentsOf } from '../subjects.js';

const isBmod = ({ layout }: Module): boolean => layout === 'bmod';

export function ownPackages({ project, module }: ModuleScope): SkillPackage[] {
  return isBmod(module) ? packagesOf(project, module) : [];
}

/** The module's record, if that parses. */
export function ownRecord(scope: ModuleScope): SkillPackage[] {
  return ownPackages(scope).filter(({ record }) => record?.type === 'map');
}

/** A file of the module's record, if it is there. */
export function recordFiles(scope: ModuleScope, name: string): Document[] {
  const records = ownPackages(scope).filter(({ isRecord }) => isRecord);
  return documentsOf(
    scope,
    records.map(({ folder }) => joinPath(folder, name)),
  );
}

export function renderedSkills({ project, module, component }: Scope): Skill[] {
  return isBmod(module) ? component.skills.filter(({ folder }) => jinjaCallIn(project, folder)) : [];
}

export function templatesIn(scope: Scope, { folder }: Skill): Document[] {
  return documentsOf(scope, scope.project.files.below(folder).filter(isRenderSource));
}

/**
 * Marks a fault that BMAD's repository validator rejects although the module installs and runs. It is a warning, and
 * is not reported in an install, which that validator never sees.
 */
export function onlyValidator(scope: ModuleScope, problem: Problem): Problem[] {
  return scope.module.installed ? [] : [{ ...problem, basis: 'validator' }];
}

/** Reports a missing file, unless the reference rules already report it as an error. */
export function unlessReported({ project }: ModuleScope, problem: Problem & { readonly span: Span }): Problem[] {
  const isReported = graphOf(project)
    .from(problem.file)
    .some((one) => spanAt([problem.span], one.start) && one.resolution.status === 'missing' && isUsed(one));
  return isReported ? [] : [problem];
}

/** Reports why BMAD cannot read a TOML file. A parse error is left to the syntax rules if they check that file. */
export function unreadableToml(document: Document, { module }: ModuleScope): Problem[] {
  const file = document.path;
  const { error } = document.parsed();
  if (hasByteOrderMark(document))
    return [
      {
        file,
        message: 'BMAD cannot read TOML that starts with a byte order mark.',
        hint: 'Save it as UTF-8 without one.',
      },
    ];
  const isOwn = error && module.roleOf(file) === 'unchecked';
  return isOwn ? [{ file, span: error, message: `The file is not valid TOML: ${error.message}` }] : [];
}
