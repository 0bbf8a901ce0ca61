// What an upgrade did to one install: where each lost skill, key and setting went.
import type { Install, Module } from '../formats/index.js';
import type { Project } from '../project/index.js';
import { lazy } from '../util/index.js';
import type { SurfaceChange } from './changes.js';
import { compareSurfaces, lostCommands, stateOf } from './compare.js';
import { commandsIn, declaredSuccessor, onlyOf } from './successors.js';
import { fitsType, type OverrideKey, type SurfaceCommand } from './surface.js';

export interface Upgrade {
  /** The successor of what a user called by this name. */
  command(call: string): SurfaceCommand | undefined;
  /** The successor of a classic agent, by the name of its `.customize.yaml`, such as `bmm-pm`. */
  agent(stem: string): SurfaceCommand | undefined;
  /** The new name of a key, a setting or a module. `owner` is the key's skill, or the setting's module if known. */
  renamed(kind: 'override-key' | 'setting' | 'module', name: string, owner?: string): string | undefined;
  skill(name: string): SurfaceCommand | undefined;
}

/** @param base The project before the upgrade. Without it, only forwarders and `retired.toml` show successors. */
export function upgradeOf(project: Project, install: Install, base: Project = project): Upgrade {
  const isCompared = (module: Module): boolean => module.install?.folder === install.folder;
  const now = lazy(() => stateOf(project, isCompared));
  const lost = lazy(() => [...lostCommands({ base, project }, isCompared)]);
  const changes = lazy((): SurfaceChange[] =>
    compareSurfaces({ base, project, changed: [] }, isCompared).flatMap(({ name, changes }) =>
      changes.map((change) => ({ owner: name, ...change })),
    ),
  );
  const successorOf = (isMeant: (old: SurfaceCommand) => boolean) =>
    onlyOf(lost().flatMap(([old, next]) => (isMeant(old) && next && next.call !== old.call ? next : [])));
  return {
    command: (call) => declaredSuccessor(now(), call) ?? successorOf((old) => old.call === call),
    agent: (stem) => successorOf(({ kind, name }) => kind === 'agent' && stem.replace(/^[^-]+-/, '') === name),
    renamed: (kind, name, owner) =>
      onlyOf(
        changes().flatMap((each) =>
          each.kind === kind && each.name === name && (owner ?? each.owner) === each.owner
            ? (each.successor ?? [])
            : [],
        ),
      ),
    skill: (name) => commandsIn(now()).find((command) => command.kind === 'skill' && command.name === name),
  };
}

/** Whether a skill has an override's key, for a value of that type. */
export function takesKey({ keys = [] }: SurfaceCommand, { name, type }: OverrideKey): boolean {
  return keys.some((key) =>
    key.name === name ? fitsType(key.type, type) : key.type === 'table' && name.startsWith(`${key.name}.`),
  );
}
