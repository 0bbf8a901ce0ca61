// What the map shows, as plain data that the page carries with it.
import type { DiagramEdge, DiagramNode } from '../../project/index.js';

export interface Place {
  readonly file: string;
  readonly line: number;
}

/** What a change did to a box or an arrow. */
export type Mark = 'added' | 'removed' | 'edited';

export interface MapNode extends Omit<DiagramNode, 'at'> {
  readonly place: Place | undefined;
  /** For a step, those of its own text. For an agent or a skill, those of its heaviest run. */
  readonly tokens: number | undefined;
  /** It resumes an earlier run. */
  readonly resumes: boolean;
  readonly mark?: Mark | undefined;
  /** It stopped for a person before the change, and no longer does. */
  readonly lostCheckpoint?: boolean;
}

export interface MapEdge extends DiagramEdge {
  readonly mark?: Mark | undefined;
}

export interface Chart<Node extends MapNode = MapNode> {
  readonly nodes: readonly Node[];
  readonly edges: readonly MapEdge[];
}

/** A box of the overview: an agent, a skill, or something that one of them names. */
export interface Item extends MapNode {
  readonly module: string;
  readonly steps: Chart | undefined;
}

export interface ModuleMap extends Chart<Item> {
  readonly title: string;
  /** What the marks compare with. */
  readonly base?: string;
}

/** What the page is given. */
export interface Opening {
  readonly map: ModuleMap;
  /** The id of the agent or skill to open on. Without one, the page opens on the whole module. */
  readonly chosen: string | undefined;
}
