import { readFileSync } from 'node:fs';
import { type Diagram, Project, type Target } from '../../../project/index.js';
import {
  asDot,
  asMermaid,
  choiceFor,
  diagramFor,
  mapOf,
  type Opening,
  pageOf,
  pictureFile,
  sceneOf,
  withMarks,
} from '../../../report/index.js';
import { readChange } from '../../../tree/index.js';
import { UserError } from '../../../util/index.js';
import { inPackage } from '../../package-home.js';
import { openTargets, type TargetFlags } from '../chosen-targets.js';
import { say, writeResult } from '../output.js';
import type { Workspace } from '../workspace.js';

/** About the room that a README gives a picture. */
const PICTURE = { width: 900, height: 600, isUnfolded: false };

const DIAGRAMS = {
  mermaid: asMermaid,
  dot: asDot,
  json: (diagram: Diagram): string =>
    JSON.stringify({ version: 1, ...diagram, nodes: diagram.nodes.map(({ at: _, ...node }) => node) }, null, 2),
};

const MAPS = {
  html: (opening: Opening): string => pageOf(opening, readFileSync(inPackage('dist/map.js'), 'utf8')),
  svg({ map, chosen }: Opening): string {
    const item = map.nodes.find(({ id }) => id === chosen);
    const title = `${item?.label ?? map.title}${map.base === undefined ? '' : `, since ${map.base}`}`;
    return pictureFile(sceneOf(map, item, PICTURE), title);
  },
};

export interface GraphFlags extends TargetFlags {
  readonly format: keyof typeof DIAGRAMS | keyof typeof MAPS;
  readonly output?: string;
  readonly base?: string;
}

export async function runGraph(written: string | undefined, flags: GraphFlags): Promise<void> {
  const { format, base, output } = flags;
  const isMap = format === 'html' || format === 'svg';
  if (base !== undefined && !isMap)
    throw new UserError(`The ${format} format cannot mark a change.`, 'Use --base with --format html or --format svg.');
  const { workspace, project, targets } = await openTargets(written, flags);
  if (targets.length > 1) {
    throw new UserError(`${written} matches ${targets.length} things, and a graph shows one.`, 'Name one of them.');
  }
  const text = isMap
    ? MAPS[format](openingOf(workspace, project, targets[0], base))
    : DIAGRAMS[format](diagramFor(project, targets[0]));
  writeResult(`${text}\n`, output);
}

function openingOf({ root, config }: Workspace, project: Project, target?: Target, base?: string): Opening {
  const only = target?.module;
  const map = mapOf(project, only ? [only] : project.modules);
  const chosen = target && choiceFor(project, target);
  if (base === undefined) return { map, chosen };
  const { parents, caveat } = readChange(root, { kind: 'changed', base });
  if (caveat) say(caveat);
  const [parent] = parents;
  const earlier = new Project(parent.tree, config, { requested: project.requested, similar: project });
  const modules = earlier.modules.filter((each) => !only || each.root === only.root || each.name === only.name);
  return { map: withMarks(map, mapOf(earlier, modules), parent, base), chosen };
}
