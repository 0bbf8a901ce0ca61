// Steps that one file holds: `<step>` tags, or the `sequence` of a v4 workflow.

import { checkpointsWithin } from '../../facts/index.js';
import {
  type DataNode,
  type Document,
  entriesAt,
  flowTags,
  itemsAt,
  jumpName,
  jumpTarget,
  nodeAt,
  type Span,
  spanAt,
  stringAt,
} from '../../syntax/index.js';
import { groupBy } from '../../util/index.js';
import type { Sketch } from './diagram.js';

interface Described extends Span {
  readonly name: string;
  readonly label: string;
  readonly isOptional: boolean;
}

export interface InnerStep extends Described {
  readonly id: string;
}

/** Each run of steps that a file holds. */
export function innerStepsOf(document: Document): InnerStep[][] {
  const uses = new Map<string, number>();
  return (document.language === 'yaml' ? sequences(document) : [taggedSteps(document)]).map((run) =>
    run.map((step) => {
      const twins = uses.get(step.name) ?? 0;
      uses.set(step.name, twins + 1);
      return { ...step, id: `${document.path}#${step.name}${twins > 0 ? `~${twins + 1}` : ''}` };
    }),
  );
}

/** Draws them after the node of their file. Returns them in the order of the text. */
export function drawInnerSteps(sketch: Sketch, document: Document): InnerStep[] {
  const runs = innerStepsOf(document);
  for (const run of runs) {
    let previous = document.path;
    for (const step of run) {
      const waits = checkpointsWithin(document, step).length > 0;
      sketch.node(step.id, step.label, 'step', waits, { file: document.path, start: step.start });
      sketch.link(previous, step.id, step.isOptional ? 'conditional' : 'next');
      previous = step.id;
    }
  }
  const steps = runs.flat();
  if (document.language !== 'yaml') drawJumps(sketch, document, steps);
  // A YAML alias repeats a step from further up.
  return steps.sort((a, b) => a.start - b.start);
}

export function stepHolding(steps: readonly InnerStep[], offset: number): string | undefined {
  return spanAt(steps, offset)?.id;
}

function taggedSteps(document: Document): Described[] {
  const tags = flowTags(document).filter(({ name, attributes }) => name === 'step' && attributes.has('n'));
  return tags.map((tag, index) => {
    const value = (key: string): string | undefined => tag.attributes.get(key)?.value;
    const [name = '', goal] = [value('n'), value('goal') ?? value('title')];
    return {
      name,
      label: goal === undefined ? `Step ${name}` : `${name} ${goal}`,
      isOptional: value('if') !== undefined || value('optional') === 'true',
      start: tag.start,
      end: tags[index + 1]?.start ?? document.text.length,
    };
  });
}

function drawJumps(sketch: Sketch, document: Document, steps: readonly InnerStep[]): void {
  const tags = flowTags(document);
  const named = groupBy(tags, jumpName);
  for (const tag of tags.filter(({ name }) => name === 'goto')) {
    const [from, name] = [stepHolding(steps, tag.start), jumpTarget(tag, document.text)];
    if (from === undefined || name === undefined) continue;
    const landing = named.get(name)?.[0];
    const to = landing
      ? (stepHolding(steps, landing.start) ?? document.path)
      : sketch.missing(`${document.path}#${name}`, `Step ${name}`, { file: document.path, start: tag.start });
    // A jump to an anchor further down in the same step only skips a part of it.
    if (to !== from || (landing && landing.start < tag.start)) sketch.link(from, to, 'conditional');
  }
}

/** Some workflows offer several, such as `prototype_sequence`. */
function sequences({ data }: Document): Described[][] {
  return entriesAt(nodeAt(data, 'workflow') ?? data)
    .filter(({ key }) => /(?:^|_)sequence$/.test(key))
    .map(({ value }) => itemsAt(value).map(sequenceStep));
}

function sequenceStep(item: DataNode): Described {
  const first = (...keys: string[]): string | undefined => keys.map((key) => stringAt(item, key)).find(Boolean);
  const work = first('step', 'phase', 'action', 'creates', 'updates', 'validates');
  const label = [first('agent'), work].filter(Boolean).join(': ') || (entriesAt(item)[0]?.key ?? stringAt(item) ?? '');
  const isOptional = ['condition', 'optional'].some((key) => nodeAt(item, key) !== undefined);
  return { name: label, label, isOptional, start: item.start, end: item.end };
}
