import type { Diagram } from '../../../project/index.js';
import { asDot, asMermaid, diagramFor } from '../../../report/index.js';
import { UserError } from '../../../util/index.js';
import { openTargets, type TargetFlags } from '../chosen-targets.js';
import { writeResult } from '../output.js';

const FORMATS = {
  mermaid: asMermaid,
  dot: asDot,
  json: (diagram: Diagram): string =>
    JSON.stringify({ version: 1, ...diagram, nodes: diagram.nodes.map(({ at: _, ...node }) => node) }, null, 2),
};

export interface GraphFlags extends TargetFlags {
  readonly format: keyof typeof FORMATS;
  readonly output?: string;
}

export async function runGraph(written: string | undefined, flags: GraphFlags): Promise<void> {
  const { project, targets } = await openTargets(written, flags);
  if (targets.length > 1) {
    throw new UserError(`${written} matches ${targets.length} things, and a graph shows one.`, 'Name one of them.');
  }
  writeResult(`${FORMATS[flags.format](diagramFor(project, targets[0]))}\n`, flags.output);
}
