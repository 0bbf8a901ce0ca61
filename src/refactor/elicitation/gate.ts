import {
  type AnswerSource,
  type ElicitationEntry,
  menuText,
  methodText,
  readAnswer,
  type Violation,
} from '../../checkpoints/index.js';
import type { PlannedStep } from '../operation.js';
import type { WrittenAnswer } from '../plan.js';
import type { Stop } from './stops.js';

/** Someone at a terminal. `ask` rejects with `PersonLeft` when they interrupt. */
export interface Person {
  tell(text: string): void;
  ask(question: string): Promise<string>;
}

/** The person interrupted, or declined to go on. */
export class PersonLeft extends Error {}

export interface GateSettings {
  /** All the plan's steps. The audit record refers to a step by its position here. */
  readonly steps: readonly PlannedStep[];
  readonly allowYolo: boolean;
  /** Where yolo mode was asked for, if it was. */
  readonly yoloSource: AnswerSource;
  readonly now: () => string;
}

export interface GateResult {
  readonly history: ElicitationEntry[];
  readonly violations: Violation[];
  /** What the person typed in place of going on. Nothing is applied then. */
  readonly feedback?: string;
}

const isProceed = ({ decision }: WrittenAnswer): boolean => /^(?:9\.? ?)?(?:proceed)?$/i.test(decision);

/** Whether the stop needs a person. A written answer other than Proceed needs one even in yolo mode. */
export function needsPerson({ answers, mode }: Stop): boolean {
  return answers.length > 0 ? !answers.every(isProceed) : mode !== 'yolo';
}

/** Goes through the stops in order. `person` may be absent only if no stop needs one. */
export async function passGate(
  stops: readonly Stop[],
  settings: GateSettings,
  person: Person | undefined,
  present: (stop: Stop) => string,
): Promise<GateResult> {
  const result: GateResult = { history: [], violations: [] };
  const numbers = new Map(settings.steps.map((step, index) => [step, index + 1]));
  let typedYolo = false;
  for (const stop of stops) {
    const facts = (source: AnswerSource): Pick<Violation, 'timestamp' | 'source' | 'operations' | 'sections'> => ({
      timestamp: settings.now(),
      source,
      operations: stop.steps.map((step) => numbers.get(step) as number),
      sections: stop.sections,
    });
    const record = (source: AnswerSource, notes: readonly Notes[]): void => {
      result.history.push(...notes.map((each) => ({ ...facts(source), decision: 'proceed' as const, ...each })));
    };
    if (!needsPerson(stop) && stop.answers.length > 0) {
      record(
        'plan',
        stop.answers.map((answer) => notesOf(answer, stop)),
      );
      continue;
    }
    if (needsPerson(stop) && !typedYolo) {
      if (!person) throw new Error('The gate is shut and there is no one to ask.');
      person.tell(present(stop));
      const { ending, notes, feedback } = await converse(stop, person, settings.allowYolo);
      if (ending === 'feedback') return { ...result, feedback };
      record('terminal', notes.length > 0 || ending === 'yolo' ? notes : [{}]);
      if (ending === 'proceed') continue;
      typedYolo = true;
    }
    const details = `Yolo mode skipped the stop: ${stop.causes.join('; ')}.`;
    result.violations.push({
      ...facts(needsPerson(stop) ? 'terminal' : settings.yoloSource),
      violation_type: 'elicitation_bypass',
      details,
    });
  }
  return result;
}

type Notes = Pick<ElicitationEntry, 'method' | 'response' | 'by'>;

function notesOf({ method, response, by }: WrittenAnswer, { menu }: Stop): Notes {
  const option = menu.find(({ number }) => number === Number(method));
  return { method: option?.label ?? method?.toString(), response, by };
}

interface Conversation {
  readonly ending: 'proceed' | 'yolo' | 'feedback';
  readonly notes: readonly Notes[];
  readonly feedback?: string;
}

async function converse({ menu }: Stop, person: Person, allowYolo: boolean): Promise<Conversation> {
  const notes: Notes[] = [];
  const showMenu = (): void => person.tell(`\n${menuText(menu, { allowYolo })}`);
  showMenu();
  for (;;) {
    const answer = readAnswer(await person.ask('Your answer:'), menu);
    if (answer.kind === 'feedback') return { ending: 'feedback', notes, feedback: answer.text };
    if (answer.kind === 'proceed' || (answer.kind === 'yolo' && allowYolo)) return { ending: answer.kind, notes };
    if (answer.kind === 'method') {
      person.tell(`\n${methodText(answer.method)}`);
      notes.push({ method: answer.method.name, response: (await person.ask('Your notes:')).trim() });
      showMenu();
    } else person.tell(answer.kind === 'invalid' ? answer.message : 'The configuration forbids yolo mode.');
  }
}
