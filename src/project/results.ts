// The only mechanism for incremental work. A result is plain data, stored with the inputs that were read to compute it.
// A later state of the project reuses it as long as none of those inputs has changed. Nothing is guessed about what an
// edit can affect.
import { contentIdOfInput, fileOfInput, inputsChangedBy, numberOfInput, type Tree } from '../tree/index.js';
import { type Inputs, lazy, memoizeWeak, noteInputs, trace, unique, unrecorded } from '../util/index.js';

export interface Result {
  readonly json: string;
  /** In the order that they were read. Each is a position in `inputNames`, or the negative number of a path. */
  readonly inputs: readonly number[];
}

/** The results of one state of a project. */
export interface KnownResults {
  /** Everything besides the tree that the results depend on. */
  readonly settings: string;
  readonly paths: readonly string[];
  /** States that follow from each other share this list, which only grows. */
  readonly inputNames: string[];
  /** Undefined unless the input at this position is a file's text or mode. */
  contentIdAt(input: number): string | undefined;
  readonly byKey: ReadonlyMap<string, Result>;
}

/**
 * Finds the function that computes the result with this key. It is needed when another result read that one, and must
 * be checked.
 */
export type WorkFinder = (key: string) => (() => unknown) | undefined;

/** A part of a result's value, with the inputs that were read for that part. */
export interface Piece<Value> {
  readonly name: string;
  readonly value: Value;
  readonly inputs: readonly number[];
}

interface EarlierState extends Pick<KnownResults, 'byKey'> {
  /** Whether an input is the same now as it was then. */
  holds(input: number): boolean;
  /** Prefetches the files of a result that is out of date, since redoing the work will read mostly the same ones. */
  readAhead(result: Result): void;
}

const RESULT = 'result ';
const values = new WeakMap<Result, unknown>();
const positionsIn = memoizeWeak((names: string[]) => {
  const positions = new Map<string, number>();
  for (let at = 0; at < names.length; at += 1) positions.set(names[at] as string, at);
  return positions;
});

export class Results {
  readonly known: KnownResults;
  /** The keys of the results that could not be reused. */
  readonly redone: string[] = [];
  private readonly byKey = new Map<string, Result>();
  private readonly earlier: readonly EarlierState[];
  private readonly unkept = new Map<string, unknown>();

  /** @param areKept False if no later state or run will ask for the results, which saves the work of keeping them. */
  constructor(
    private readonly tree: Tree,
    settings: string,
    earlier: readonly KnownResults[],
    private readonly findWork: WorkFinder,
    private readonly areKept: boolean,
  ) {
    const alike = earlier.filter((state) => state.settings === settings);
    const inputNames = alike[0]?.inputNames ?? [];
    this.known = knownResults(tree, settings, inputNames, this.byKey);
    this.earlier = alike.filter((state) => state.inputNames === inputNames).map((state) => this.comparedWith(state));
  }

  /** Whether all the work is still to do. */
  get startsCold(): boolean {
    return this.earlier.length === 0;
  }

  /**
   * The result of some work, which is done only if no earlier result is still valid. The caller depends only on the
   * value, so the caller's own result stays valid after an edit that leaves the value equal.
   */
  get<Value>(key: string, work: () => Value): Value {
    if (!this.areKept) {
      if (!this.unkept.has(key)) this.unkept.set(key, unrecorded(work));
      return this.unkept.get(key) as Value;
    }
    const result = this.find(key, () => work) as Result;
    noteInputs(RESULT + key);
    return decoded(result);
  }

  /**
   * Computes the value of a result that is made of pieces, reusing each earlier piece that is still valid. Unlike
   * separate results, pieces cost nothing to check as long as the whole result is valid.
   */
  pieces<Value>(key: string, names: readonly string[], work: (name: string) => Value): Piece<Value>[] {
    if (!this.areKept) return names.map((name) => ({ name, value: work(name), inputs: [] }));
    const reusable = this.earlier.flatMap(({ byKey, holds }) => {
      const whole = byKey.get(key);
      return whole ? decoded<Piece<Value>[]>(whole).filter(({ inputs }) => inputs.every(holds)) : [];
    });
    const byName = new Map(reusable.map((piece) => [piece.name, piece]));
    const redo = (name: string): Piece<Value> => {
      const { value, inputs = [] } = trace(work, name);
      return { name, value, inputs: this.numbered(inputs) };
    };
    const pieces = names.map((name) => byName.get(name) ?? redo(name));
    noteInputs(pieces.map(({ inputs }) => inputs));
    return pieces;
  }

  private find(key: string, findWork: WorkFinder): Result | undefined {
    const result = this.byKey.get(key) ?? this.reuse(key) ?? this.redo(key, findWork);
    if (result) this.byKey.set(key, result);
    return result;
  }

  private reuse(key: string): Result | undefined {
    for (const { byKey, holds, readAhead } of this.earlier) {
      const result = byKey.get(key);
      if (result?.inputs.every(holds)) return result;
      if (result) readAhead(result);
    }
    return undefined;
  }

  private redo(key: string, findWork: WorkFinder): Result | undefined {
    const work = trace(findWork, key).value;
    if (!work) return undefined;
    const { value, inputs = [] } = trace(work, undefined);
    this.redone.push(key);
    return { json: JSON.stringify(value), inputs: this.numbered(inputs) };
  }

  private comparedWith(earlier: KnownResults): EarlierState {
    const { byKey, inputNames } = earlier;
    const isAffected = lazy(() => inputsChangedBy(earlier.paths, this.tree.paths));
    const isSame = (input: number): boolean => {
      const name = inputNames[input] as string;
      if (name.startsWith(RESULT)) {
        const key = name.slice(RESULT.length);
        const [now, then] = [this.find(key, this.findWork), byKey.get(key)];
        return now !== undefined && (now === then || now.json === then?.json);
      }
      const contentId = this.known.contentIdAt(input);
      return contentId === undefined ? !isAffected()(name) : contentId === earlier.contentIdAt(input);
    };
    const verdicts = new Array<boolean | undefined>(inputNames.length);
    const holds = (input: number): boolean => {
      if (input < 0) return !isAffected()(input);
      verdicts[input] ??= isSame(input);
      return verdicts[input];
    };
    let firstChange: number | undefined;
    const readAhead = (result: Result): void => {
      if (!this.tree.prefetch) return;
      const isFirst = firstChange === undefined;
      firstChange ??= result.inputs.find((input) => !holds(input));
      // Most changes affect one file. So the first call prefetches for all the results that read that file, in one
      // batch.
      const outdated = isFirst
        ? [...byKey.values()].filter(({ inputs }) => inputs.includes(firstChange as number))
        : [result];
      const inputs = unique(outdated.flatMap(({ inputs }) => inputs));
      this.tree.prefetch(
        inputs.flatMap((input) => (input < 0 ? [] : (fileOfInput(inputNames[input] as string) ?? []))),
      );
    };
    return { byKey, holds, readAhead };
  }

  private numbered(inputs: Inputs): number[] {
    const { inputNames } = this.known;
    const positionOf = positionsIn(inputNames);
    const seen = new Set<Inputs>();
    const numbers = new Set<number>();
    const numberOf = (name: string): number => {
      const number = numberOfInput(name) ?? positionOf.get(name) ?? inputNames.push(name) - 1;
      if (number >= 0) positionOf.set(name, number);
      return number;
    };
    const visit = (input: Inputs): void => {
      if (typeof input === 'number') numbers.add(input);
      else if (seen.has(input)) return;
      else if (typeof input === 'string') numbers.add(numberOf(input));
      else input.forEach(visit);
      seen.add(input);
    };
    visit(inputs);
    return [...numbers];
  }
}

function decoded<Value>(result: Result): Value {
  if (!values.has(result)) values.set(result, JSON.parse(result.json));
  return values.get(result) as Value;
}

/** This is outside the class, so that its closure keeps no earlier state alive. */
function knownResults(tree: Tree, settings: string, inputNames: string[], byKey: KnownResults['byKey']): KnownResults {
  const ids: (string | undefined)[] = [];
  const contentIdAt = (input: number): string | undefined => {
    ids[input] ??= contentIdOfInput(tree, inputNames[input] as string);
    return ids[input];
  };
  return { settings, paths: tree.paths, inputNames, contentIdAt, byKey };
}
