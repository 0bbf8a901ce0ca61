import type { Module, ProjectView } from './model.js';

/** Where a generation's installer puts the answers to a module's questions. */
export interface SettingsFormat {
  /** Whether it writes `_bmad/<code>/config.yaml`, with the module's settings and core's. */
  readonly hasModuleFiles: boolean;
  /** The settings that are the module's own. Undefined when they cannot be known. */
  askedBy(project: ProjectView, module: Module): string[] | undefined;
  /** What `_bmad/config.toml` and its layers hold where the module runs. Undefined when that cannot be known. */
  centralOf(project: ProjectView, module: Module): CentralKeys | undefined;
}

export interface CentralKeys {
  /** Such as `modules.trip.currency`. */
  readonly paths: readonly string[];
  /** The sections whose keys are all known, such as `core`. Other modules may add sections. */
  readonly sections: readonly string[];
}
