// What several families of rules look at.

import { type AgentProfile, agentProfile, formatOf, type Module, type Step } from '../src/formats/index.js';
import type { ModuleScope, Scope } from '../src/lint/index.js';
import type { ComponentFiles } from '../src/project/index.js';
import type { Document } from '../src/syntax/index.js';
import { baseName, isWithin, memoizeWeak } from '../src/util/index.js';

type OwnFiles = Pick<Scope, 'project' | 'module' | 'component'>;
type Subjects<Subject, Given = OwnFiles> = (scope: Given) => readonly Subject[];

export const wholeComponent: Subjects<ComponentFiles> = ({ component }) => [component];

export function documentsOf({ project }: Pick<Scope, 'project'>, files: readonly string[]): Document[] {
  return files.flatMap((file) => project.documents.get(file) ?? []);
}

export const sourceDocuments: Subjects<Document> = memoizeWeak((scope: OwnFiles) =>
  documentsOf(scope, scope.component.sources),
);

/** The Markdown that an agent runs, less the launchers that an installer generates. */
export const markdownPrompts: Subjects<Document> = memoizeWeak((scope: OwnFiles) =>
  sourceDocuments(scope).filter(
    ({ language, path }) =>
      language === 'markdown' && scope.module.roleOf(path) === 'prompt' && !isGenerated(scope.module, path),
  ),
);

/** Only the agents whose definition parses. */
export const agentProfiles: Subjects<AgentProfile> = memoizeWeak(({ project, component }: OwnFiles) =>
  component.agents.flatMap((agent) => agentProfile(agent, project.documents) ?? []),
);

/** Each once, though several workflows may share it. */
export const ownSteps: Subjects<Step> = memoizeWeak(({ component }: OwnFiles) => [
  ...new Map(component.workflows.flatMap(({ steps }) => steps.map((step) => [step.file, step]))).values(),
]);

/** `module.yaml` or a v4 pack's `config.yaml`, if it parses. The core's settings describe no module. */
export const soundManifest: Subjects<Document, ModuleScope> = (scope) =>
  documentsOf(scope, scope.module.manifest === undefined ? [] : [scope.module.manifest]).filter(
    ({ path, isSound }) =>
      isSound && !formatOf(scope.module).hasOwnManifestKeys && !baseName(path).startsWith('core-config.'),
  );

/** Manifests and launchers, which BMAD 6's installer writes outside every module's folder. */
export function isGenerated(module: Module, file: string): boolean {
  return module.install !== undefined && !isWithin(file, module.root) && module.componentFolderOf(file) === undefined;
}

/** A file on which to report a finding about a folder, since reports and annotations need one. */
export function fileFor({ module }: ModuleScope, folder: string): string {
  const files = [...module.sources, ...module.files].filter((file) => isWithin(file, folder));
  return (folder === module.root ? module.manifest : undefined) ?? files[0] ?? folder;
}

/**
 * The basis of a fault in the YAML of an agent, a team or a workflow where the model reads it unparsed. The module still
 * runs, but its bundle does not build. A module without a manifest has no bundle.
 */
export function basisIfReadByModel({ module }: ModuleScope): string | undefined {
  if (!formatOf(module).isReadByModel) return undefined;
  return module.manifest === undefined ? 'read-by-model' : 'bundled';
}
