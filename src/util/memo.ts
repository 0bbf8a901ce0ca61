// Memos that remember each result together with the inputs that were read to compute it. A caller that gets a
// remembered result depends on those inputs too, so every memo records them again for that caller.

/** The name of one input or the number that it was stored under, or all the inputs of a remembered result. */
export type Inputs = string | number | readonly Inputs[];

export interface Traced<Value> {
  readonly value: Value;
  readonly inputs: Inputs | undefined;
}

/** The inputs of every `trace` call in progress. Those of the innermost call come last. */
const noted: Inputs[] = [];
let depth = 0;
let isRecording = true;

/** Runs work whose results no later state will ask for, and so saves the cost of recording what it reads. */
export function unrecorded<Value>(work: () => Value): Value {
  const was = isRecording;
  isRecording = false;
  try {
    return work();
  } finally {
    isRecording = was;
  }
}

/** Records that the computation in progress depends on these inputs. */
export function noteInputs(inputs: Inputs | undefined): void {
  if (depth > 0 && inputs !== undefined) noted.push(inputs);
}

/** Runs `compute` and returns the inputs that it read. They are not recorded for the enclosing computation. */
export function trace<Key, Value>(compute: (key: Key) => Value, key: Key): Traced<Value> {
  if (!isRecording) return { value: compute(key), inputs: undefined };
  const start = noted.length;
  depth += 1;
  try {
    const value = compute(key);
    return { value, inputs: noted.length > start + 1 ? noted.splice(start) : noted.splice(start)[0] };
  } finally {
    depth -= 1;
    if (depth === 0) noted.length = 0;
  }
}

/** Runs `compute` on first use and keeps its result. */
export function lazy<Value>(compute: () => Value): () => Value {
  let result: Traced<Value> | undefined;
  return () => {
    result ??= trace(compute, undefined);
    noteInputs(result.inputs);
    return result.value;
  };
}

/** Runs `compute` once per key. */
export function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  return remember(new Map<Key, Traced<Value>>(), compute);
}

/** Runs `compute` once per object and forgets the result along with the object, so it is safe at module level. */
export function memoizeWeak<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  return remember(new WeakMap<Key, Traced<Value>>(), compute);
}

interface Store<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

function remember<Key, Value>(store: Store<Key, Traced<Value>>, compute: (key: Key) => Value): (key: Key) => Value {
  return (key) => {
    let result = store.get(key);
    if (!result) {
      result = trace(compute, key);
      store.set(key, result);
    }
    noteInputs(result.inputs);
    return result.value;
  };
}
