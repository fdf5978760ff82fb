export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** 0, 1, … `length` − 1. */
export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

/**
 * `range(length).map(itemAt)`, for lists that hot code reads. `map` makes one kind of array until V8 has optimised its
 * caller and another after that, and all that has read the first kind is then compiled again.
 */
export function listOf<T>(length: number, itemAt: (index: number) => T): T[] {
  const items: T[] = [];
  for (let index = 0; index < length; index++) items.push(itemAt(index));
  return items;
}

/** `[...items, last]`, in a third of the time. */
export function appended<T>(items: readonly T[], last: T): T[] {
  const longer = new Array<T>(items.length + 1);
  for (let index = 0; index < items.length; index++) longer[index] = items[index];
  longer[items.length] = last;
  return longer;
}

export function unique<T>(values: readonly T[]): T[] {
  return [...new Set(values)];
}

/** Where each piece starts and ends, when `length` things are cut into pieces of `size`. */
export function slices(length: number, size: number): [start: number, end: number][] {
  return range(Math.ceil(length / size)).map((piece) => [piece * size, Math.min(length, (piece + 1) * size)]);
}

/** The first number from `low` up to `high` that passes a test which all later ones pass too; `high` if none before it does. */
export function firstWhere(low: number, high: number, passes: (at: number) => boolean): number {
  if (low >= high) return high;
  const middle = Math.floor((low + high) / 2);
  return passes(middle) ? firstWhere(low, middle, passes) : firstWhere(middle + 1, high, passes);
}

/** Wraps `make` so that it runs only when it is first wanted. */
export function lazily<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

/** What a map has under a key, made and put there if need be. A map that has reached `most` entries starts afresh. */
export function memoize<Key, T>(map: Map<Key, T>, key: Key, make: () => T, most = Number.POSITIVE_INFINITY): T {
  if (map.has(key)) return map.get(key) as T;
  if (map.size >= most) map.clear();
  return map.set(key, make()).get(key) as T;
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) memoize(groups, keyOf(item), () => []).push(item);
  return groups;
}
