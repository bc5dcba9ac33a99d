import { Signal, type Memo } from './memo';

/** Which files hold each word. A result that reads a word is dropped when its list of files changes, and only then. */
export class NameIndex {
  private readonly paths = new Map<string, string[]>();
  private readonly signals = new Map<string, Signal>();

  constructor(private readonly memo: Memo) {}

  pathsWith(word: string): readonly string[] {
    if (this.memo.isRunning) {
      const signal = this.signals.get(word) ?? new Signal();
      this.signals.set(word, signal);
      this.memo.read(signal);
    }
    return this.paths.get(word) ?? [];
  }

  /** Neither list repeats a word. */
  update(path: string, before: readonly string[], after: readonly string[]): void {
    const gone = new Set(before);
    for (const word of after) {
      if (gone.delete(word)) continue;
      const paths = this.paths.get(word);
      if (paths) paths.push(path);
      else this.paths.set(word, [path]);
      this.changed(word);
    }
    for (const word of gone) {
      const rest = this.paths.get(word)?.filter((other) => other !== path) ?? [];
      if (rest.length > 0) this.paths.set(word, rest);
      else this.paths.delete(word);
      this.changed(word);
    }
  }

  private changed(word: string): void {
    this.signals.get(word)?.fire();
    this.signals.delete(word);
  }
}
