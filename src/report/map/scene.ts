import type { Scene } from './layout.js';
import type { Item, ModuleMap } from './model.js';
import { overviewScene } from './overview.js';
import { stepsScene, type Viewing } from './steps.js';

/** Only agents and skills of the map can be chosen. Its other boxes stand for what those name. */
export function choicesIn({ nodes }: ModuleMap): Item[] {
  return nodes.filter(({ kind }) => kind === 'agent' || kind === 'workflow');
}

/** The steps of the chosen skill, what the chosen agent offers, or else the whole of one module or of all. */
export function sceneOf(map: ModuleMap, chosen: Item | undefined, viewing: Viewing, module?: string): Scene {
  if (chosen?.steps) return stepsScene(chosen.steps, viewing);
  const roots = chosen ? [chosen] : choicesIn(map).filter((item) => module === undefined || item.module === module);
  return overviewScene(map, roots, viewing);
}
