/** Runs `compute` on first use and keeps its result. */
export function lazy<Value>(compute: () => Value): () => Value {
  let result: { value: Value } | undefined;
  return () => {
    result ??= { value: compute() };
    return result.value;
  };
}

/** Runs `compute` once per key. */
export function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  return remember(new Map<Key, Value>(), compute);
}

/** Runs `compute` once per object and forgets the result along with the object, so it is safe at module level. */
export function memoizeWeak<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  return remember(new WeakMap<Key, Value>(), compute);
}

interface Store<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

function remember<Key, Value>(store: Store<Key, Value>, compute: (key: Key) => Value): (key: Key) => Value {
  return (key) => {
    const known = store.get(key);
    if (known !== undefined || store.has(key)) return known as Value;
    const value = compute(key);
    store.set(key, value);
    return value;
  };
}
