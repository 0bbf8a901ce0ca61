import { isAddressed, type SettingSource, settingSourcesIn, valueIn, variableUsesIn } from '../../src/facts/index.js';
import { jinjaCallIn, templateOf } from '../../src/formats/bmod/index.js';
import { formatOf, type Module } from '../../src/formats/index.js';
import { isRenderSource, renderCallIn, renderTokensIn } from '../../src/formats/skills/index.js';
import type { Scope } from '../../src/lint/index.js';
import {
  type ComponentFiles,
  componentSummary,
  excuseByPath,
  moduleSummary,
  type Project,
} from '../../src/project/index.js';
import type { Document, Span } from '../../src/syntax/index.js';
import { unique } from '../../src/util/index.js';

export interface Place extends Span {
  readonly file: string;
}

/** The module's own settings. Null when they cannot be known. */
export const askedSettings: (project: Project, module: Module) => string[] | null = moduleSummary(
  'asked settings',
  (project, module) => formatOf(module).settings?.askedBy(project, module) ?? null,
);

/** The files of a skill that an agent follows. */
export function instructionsOf(project: Project, { module, skills, sources }: ComponentFiles): Document[] {
  if (skills.length === 0 || !formatOf(module).settings) return [];
  return sources.flatMap((file) =>
    excuseByPath(module, file) === undefined ? (project.documents.get(file) ?? []) : [],
  );
}

export function sourcesIn(documents: readonly Document[]): (SettingSource & Place)[] {
  return documents.flatMap((document) =>
    settingSourcesIn(document).map((source) => ({ ...source, file: document.path })),
  );
}

/** Where the skill first needs a value for the name. Undefined if it never does, or gives it one itself. */
export function firstUse(documents: readonly Document[], name: string): Place | undefined {
  const uses = documents.flatMap((document) =>
    (variableUsesIn(document).get(name) ?? [])
      .filter((use) => document.text[use.end] === '}' && isAddressed(document, use))
      .map((use) => ({ ...use, file: document.path })),
  );
  return uses.length > 0 && !definesItself(documents, name) ? uses[0] : undefined;
}

/** A definition is a key, or a bullet whose value is a path. Any other bullet describes the setting. */
export function definesItself(documents: readonly Document[], name: string): boolean {
  return documents.some((document) => {
    const value = document.text.includes(name) ? valueIn(document, name) : undefined;
    return value !== undefined && !value.includes(`:${name}`) && !value.includes(`{${name}}`) && /^\S+$/.test(value);
  });
}

export function skillInstructions({ project, component }: Scope): Document[][] {
  const documents = instructionsOf(project, component);
  return documents.length > 0 ? [documents] : [];
}

/** The settings that the renderer fills into a skill: a bare name for a short token, and else the full path. */
export const renderedSettings: (project: Project, component: ComponentFiles) => string[] = componentSummary(
  'rendered settings',
  (project, { module, skills }) =>
    unique(
      skills
        .filter((skill) => renderCallIn(project, module, skill))
        .flatMap(({ folder }) => project.files.below(folder).filter(isRenderSource))
        .flatMap((file) => project.documents.get(file) ?? [])
        .flatMap(renderTokensIn)
        .flatMap(({ kind, name }) => (kind === 'setting' || (kind === 'config' && name.includes('.')) ? name : [])),
    ),
);

/** The settings that BMAD 7's renderer fills into a skill by their bare name. */
export const templatedSettings: (project: Project, component: ComponentFiles) => string[] = componentSummary(
  'templated settings',
  (project, { module, skills }) =>
    unique(
      skills
        .filter(({ folder }) => formatOf(module).references.templatingOf && jinjaCallIn(project, folder))
        .flatMap(({ folder }) => project.files.below(folder).filter(isRenderSource))
        .flatMap((file) => project.documents.get(file) ?? [])
        .flatMap((document) => templateOf(document).names)
        .flatMap(({ path: [table, key] }) => (table === 'config' && key ? key : [])),
    ),
);
