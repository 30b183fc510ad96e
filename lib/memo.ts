/** Computes once for each object, which must not change afterwards. */
export function perObject<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const known = new WeakMap<K, V>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as V;
  };
}

/** Computes once for each value, for as long as the function is kept. */
export function perValue<K, V>(compute: (key: K) => V): (key: K) => V {
  const known = new Map<K, V>();
  return (key) => known.get(key) ?? (known.set(key, compute(key)).get(key) as V);
}

export function groupBy<T, K = string>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Distinct and in order, so that no result depends on the order of the evidence. */
export const sortedSet = (items: Iterable<string>): string[] => [...new Set(items)].sort();

/** The one value that all have, if they agree. */
export const agreed = <T>(items: readonly T[]): T | undefined =>
  new Set(items).size === 1 ? items[0] : undefined;

/** Forgets all but the entries that were added last. */
export function keepLatest(map: Map<unknown, unknown>, count: number): void {
  for (const key of map.keys()) {
    if (map.size <= count) return;
    map.delete(key);
  }
}
