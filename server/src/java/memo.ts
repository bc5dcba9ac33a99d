/** Something that results can depend on: an input, or another result. */
export class Signal {
  private dependents: Set<Result<unknown>> | undefined;

  addDependent(result: Result<unknown>): void {
    this.dependents ??= new Set();
    if (this.dependents.has(result)) return;
    this.dependents.add(result);
    result.dependencies.push(this);
  }

  /** Forgets every result that depends on this, directly or not. */
  fire(): void {
    const stale = new Set(this.dependents);
    for (const result of stale) {
      result.forget();
      for (const dependency of result.dependencies) dependency.dependents?.delete(result);
      result.dependents?.forEach((dependent) => stale.add(dependent));
    }
  }
}

class Result<Value> extends Signal {
  readonly dependencies: Signal[] = [];
  /** Absent while it is being computed. */
  outcome: { readonly value: Value } | undefined;

  constructor(
    private readonly shelf: Shelf<unknown>,
    private readonly key: unknown,
  ) {
    super();
  }

  forget(): void {
    if (this.shelf.results.get(this.key) !== this) return;
    this.shelf.results.delete(this.key);
    this.shelf.onForget?.(this.key);
  }
}

/** One workspace's results of one kind. */
interface Shelf<Value> {
  readonly results: Map<unknown, Result<Value>>;
  onForget?: (key: unknown) => void;
}

/** Names one kind of memoised result. Declare it once, at the top of a module. */
export class Table<Value> {
  private readonly shelves = new WeakMap<Memo, Shelf<Value>>();

  shelfOf(memo: Memo): Shelf<Value> {
    let shelf = this.shelves.get(memo);
    if (!shelf) this.shelves.set(memo, (shelf = { results: new Map() }));
    return shelf;
  }
}

/** Computes each result once, and notes what it read, so that an edit drops only what depended on the edited file. */
export class Memo {
  private running: Result<unknown> | undefined;

  get isRunning(): boolean {
    return this.running !== undefined;
  }

  read(signal: Signal): void {
    if (this.running) signal.addDependent(this.running);
  }

  /** Runs `action` without making the running result depend on what it reads. */
  untracked<Value>(action: () => Value): Value {
    const caller = this.running;
    this.running = undefined;
    try {
      return action();
    } finally {
      this.running = caller;
    }
  }

  get<Value>(table: Table<Value>, key: unknown, compute: () => Value, onCycle?: () => Value): Value {
    const shelf = table.shelfOf(this);
    const known = shelf.results.get(key);
    if (known) {
      this.read(known);
      if (known.outcome) return known.outcome.value;
      if (onCycle) return onCycle();
      throw new Error(`A result depends on itself: ${String(key)}`);
    }

    const result = new Result<Value>(shelf, key);
    shelf.results.set(key, result);
    this.read(result);
    const caller = this.running;
    this.running = result;
    try {
      result.outcome = { value: compute() };
      return result.outcome.value;
    } finally {
      this.running = caller;
      if (!result.outcome) result.forget();
    }
  }
}
