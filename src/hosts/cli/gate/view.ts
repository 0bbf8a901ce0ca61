import {
  isFinished,
  isWaiting,
  type Mode,
  modeOf,
  type PhaseStatus,
  passesByYolo,
  phaseStatus,
  phasesOf,
  type State,
  samePhase,
} from '../../../checkpoints/index.js';
import { alignColumns, printable } from '../../../util/index.js';
import { show, writeResult } from '../output.js';
import type { Gate, GateFlags } from './store.js';

/** What every gate command answers with. */
export interface Overview {
  readonly version: 1;
  readonly file: string;
  readonly mode: Mode;
  readonly phase: string;
  readonly finished: boolean;
  readonly gate: 'open' | 'closed';
  /** The current phase's sections that still need approval. */
  readonly open: readonly string[];
  readonly phases: readonly PhaseStatus[];
  readonly violations: number;
}

export function overviewOf({ file, config, sectionsOf }: Gate, state: State): Overview {
  const phase = state.current_phase ?? '';
  const current = phaseStatus(state, phase, sectionsOf);
  const order = phasesOf(state);
  const names = order.some((name) => samePhase(name, phase)) ? order : [phase, ...order];
  const finished = isFinished(state);
  const isClosed = !finished && isWaiting(current) && !passesByYolo(state, config.elicitation.allowYolo);
  return {
    version: 1,
    file,
    mode: modeOf(state),
    phase,
    finished,
    gate: isClosed ? 'closed' : 'open',
    open: current.open,
    phases: names.map((name) => phaseStatus(state, name, sectionsOf)),
    violations: state.violation_log?.length ?? 0,
  };
}

export function phaseTable({ phases, phase }: Overview): string[] {
  return alignColumns(
    phases.map((status) => [samePhase(status.name, phase) ? '>' : '', status.name, progressOf(status)]),
  );
}

export function gateLine({ phase, finished, gate, open, mode }: Overview): string {
  if (finished) return 'The workflow is finished.';
  const waitsFor = open.length > 0 ? `: ${open.join(', ')} still open` : '';
  return `The gate of ${phase} is ${gate}${gate === 'closed' ? waitsFor : ''} (${mode} mode).`;
}

export function answerWith({ format }: GateFlags, json: object, lines: readonly string[]): void {
  if (format === 'json') writeResult(`${JSON.stringify(json, undefined, 2)}\n`);
  else show(`${lines.map(printable).join('\n')}\n`);
}

function progressOf({ required, complete, open }: PhaseStatus): string {
  if (complete) return 'approved';
  if (!required) return 'needs no approval';
  return open.length > 0 ? `needs approval of ${open.join(', ')}` : 'needs approval';
}
