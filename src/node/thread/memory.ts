/** What a thread keeps from one task to the next. */
export class ThreadMemory {
  private readonly kept = new Map<string, unknown>();

  /** What `make` gave the first time. `from` is plain data: its name, and all that it is made from. */
  keep<T>(from: readonly unknown[], make: () => T): T {
    const key = JSON.stringify(from);
    if (!this.kept.has(key)) this.kept.set(key, make());
    return this.kept.get(key) as T;
  }
}
