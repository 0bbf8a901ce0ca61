// The node at the far end of a reference that leaves what is being drawn.
import type { Project } from '../project.js';
import type { Reference } from '../reference.js';
import { targetAt } from '../target.js';
import type { Sketch } from './diagram.js';

export function drawOutside(sketch: Sketch, project: Project, reference: Reference): string {
  const { resolution, text } = reference;
  if (resolution.status === 'found') {
    const { name, file, path } = targetAt(project, resolution.target);
    return sketch.node(file ?? path, name, 'external', false, file === undefined ? reference : { file, start: 0 });
  }
  // The folder tells one `workflow.md` from another.
  const label = text.replace(/^\.\//, '').split('/').slice(-2).join('/');
  if (resolution.status === 'missing' && !resolution.mayBeElsewhere)
    return sketch.missing(resolution.expected, label, reference);
  return sketch.node(`absent:${label}`, label, 'external', false, reference);
}
