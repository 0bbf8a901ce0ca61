import {
  type Agent,
  type Component,
  MODULE_SETTINGS,
  type Module,
  type Skill,
  type Step,
  type Workflow,
} from '../formats/index.js';
import { baseName, joinPath, memoize, memoizeWeak } from '../util/index.js';
import type { Project } from './project.js';

interface Located {
  /** What a person types to confirm a critical change. */
  readonly name: string;
  /**
   * The file or folder that a move would move. For a workflow that shares its folder with another, it is the entry
   * file.
   */
  readonly path: string;
  /** The file that defines it. Absent for a folder, and for a module with no manifest. */
  readonly file: string | undefined;
}

interface Owned extends Located {
  readonly module: Module;
}

/** One thing that an operation acts on. A path that is a component's main file or folder gives that component. */
export type Target =
  | (Owned & { readonly kind: 'agent'; readonly file: string; readonly agent: Agent })
  | (Owned & { readonly kind: 'workflow'; readonly file: string; readonly workflow: Workflow })
  | (Owned & { readonly kind: 'skill'; readonly file: string; readonly skill: Skill })
  | (Owned & { readonly kind: 'step'; readonly file: string; readonly step: Step; readonly workflow: Workflow })
  | (Owned & { readonly kind: 'module' })
  | (Located & { readonly kind: 'file' | 'folder'; readonly module: Module | undefined });

export type ComponentKind = Component['kind'];

/** Every component of one kind in a module. A step is listed once for each workflow that shares it. */
export function componentTargets(module: Module, kind: ComponentKind): readonly Target[] {
  return targetsIn(module)(kind);
}

const targetsIn = memoizeWeak((module: Module) => memoize((kind: ComponentKind) => listTargets(module, kind)));

function listTargets(module: Module, kind: ComponentKind): Target[] {
  switch (kind) {
    case 'agent':
      return module.allAgents.map((agent) => {
        const { name, file } = agent;
        return { kind, name, module, file, path: agent.skill?.folder ?? file, agent };
      });
    case 'skill':
      return module.skills.map((skill) => ({
        kind,
        name: skill.name,
        module,
        file: skill.file,
        path: skill.folder,
        skill,
      }));
    case 'workflow':
      return module.workflows.map((workflow) => {
        const { name, file, folder } = workflow;
        const isShared = module.workflows.some((other) => other !== workflow && other.folder === folder);
        return { kind, name, module, file, path: isShared ? file : (folder ?? file), workflow };
      });
    case 'step':
      return module.workflows.flatMap((workflow) =>
        workflow.steps.map((step) => ({
          kind,
          name: step.name,
          module,
          file: step.file,
          path: step.file,
          step,
          workflow,
        })),
      );
  }
}

export function moduleTarget(project: Project, module: Module): Target {
  const settings = joinPath(module.root, MODULE_SETTINGS);
  const file = module.manifest ?? (project.files.isFile(settings) ? settings : undefined);
  return { kind: 'module', name: module.name, module, path: module.root, file };
}

export function plainTarget(project: Project, path: string, kind: 'file' | 'folder'): Target {
  return { kind, name: baseName(path), module: project.moduleOf(path), path, file: kind === 'file' ? path : undefined };
}

/** The component or module at a path of the project, or else the plain file or folder. */
export function targetAt(project: Project, path: string): Target {
  const module = project.moduleOf(path);
  const isFolder = project.files.isFolder(path);
  if (module?.root === path) return moduleTarget(project, module);
  for (const kind of module ? (['skill', 'agent', 'workflow', 'step'] as const) : []) {
    const found = componentTargets(module as Module, kind).find(
      (target) => target.path === path || target.file === path,
    );
    if (found) return found;
  }
  return plainTarget(project, path, isFolder ? 'folder' : 'file');
}

/** How a plan would name it. */
export function labelOf(target: Target): string {
  if (target.kind === 'step') return `step:${target.workflow.name}/${target.name}`;
  return target.kind === 'file' || target.kind === 'folder' ? target.path : `${target.kind}:${target.name}`;
}

/** The name by which other files and users call it. A step, a file or a folder is called by its path. */
export function publicNameOf({ kind, name }: Target): string | undefined {
  return kind === 'step' || kind === 'file' || kind === 'folder' ? undefined : name;
}
