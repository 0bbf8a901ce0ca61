import { REASONS } from '../../facts/index.js';
import { judged, type Project, type Reference, targetAt } from '../../project/index.js';
import { stringAt, toPlain } from '../../syntax/index.js';
import { oneLine, plural } from '../../util/index.js';
import type { NamedThing, Place } from './symbols.js';
import type { Variable } from './variables.js';

const LONGEST = 300;

const UNVERIFIABLE = {
  generated: 'The installer or a run makes this, so it is not checked.',
  outside: "This belongs to the user's project or is known only at run time, so it is not checked.",
  'broken-variable': 'This is built on a variable whose own path is broken.',
};

/** The paragraphs of a hover, as plain text. A definition gets none, since the user is already looking at it. */
export function describe(project: Project, symbol: NamedThing): string[] {
  if (symbol.kind === 'variable') return aboutVariable(symbol.variable).flatMap((line) => line || []);
  if (symbol.kind !== 'reference') return [];
  return aboutReference(project, symbol.reference, symbol.definition).flatMap((line) => line || []);
}

/** A variable's question, or else its value, on one line. */
export function summaryOf({ value }: Variable): string | undefined {
  const plain = typeof value === 'string' ? value : toPlain(value);
  const said = (plain as { prompt?: unknown } | null | undefined)?.prompt ?? plain;
  if (said === undefined || said === '') return undefined;
  return shortened(typeof said === 'string' ? said : JSON.stringify(said));
}

function aboutVariable(variable: Variable): (string | undefined)[] {
  const { name, place, value, notes = [] } = variable;
  const fallback = typeof value === 'string' ? undefined : stringAt(value, 'default');
  return [
    place ? `${name}, defined in ${place.document.path}` : `${name}, provided by BMAD or the configuration`,
    summaryOf(variable),
    fallback && `Default: ${shortened(fallback)}`,
    ...notes.map((note) => note && shortened(note)),
  ];
}

function aboutReference(project: Project, reference: Reference, place: Place | undefined): (string | undefined)[] {
  const { resolution, evidence, excuses } = judged(project, reference);
  if (resolution.status === 'unverifiable') {
    return resolution.reason === 'absent-module'
      ? [`This leads into the module ${resolution.module}, which is not in the project.`]
      : [UNVERIFIABLE[resolution.reason]];
  }
  if (resolution.status === 'missing') {
    const [excuse] = excuses;
    const looked = `Not found. Looked ${reference.notation === 'anchor' ? 'in' : 'for'} ${resolution.expected}.`;
    if (evidence.includes('resolved-before')) return [looked, 'It was there before this change.'];
    return [looked, excuse && `It may be harmless: ${REASONS[excuse]}.`];
  }
  const path = resolution.target;
  if (reference.notation === 'anchor') return [path, place && shortened(place.document.slice(place))];
  const target = targetAt(project, path);
  if (!place)
    return [target.kind === 'folder' ? `${path}, with ${plural(project.files.below(path).length, 'file')}` : path];
  const about = stringAt(place.document.data, 'description') ?? place.document.outline().headings[0]?.text;
  return [target.kind === 'file' ? path : `The ${target.kind} ${target.name}, in ${path}`, about && shortened(about)];
}

function shortened(text: string): string {
  const characters = [...oneLine(text)];
  return characters.length > LONGEST ? `${characters.slice(0, LONGEST).join('')}…` : characters.join('');
}
