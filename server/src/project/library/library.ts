import type { Library, Notice } from '../../java/project';
import type { ClassSymbol } from '../../java/symbols';
import { bundledClass } from './bundled-api';
import { classSymbol } from './class-symbol';

interface LibraryOptions {
  readonly flinkVersion: string | undefined;
  /** Jars and class folders, in classpath order. Called at most once, when the bundled data cannot answer. */
  readonly jars: () => readonly string[];
  readonly notify: (notice: Notice) => void;
}

export function createLibrary({ flinkVersion }: LibraryOptions): Library {
  const symbols = new Map<string, ClassSymbol | undefined>();
  const find = (name: string): ClassSymbol | undefined => {
    if (!symbols.has(name)) {
      const compiled = bundledClass(name, flinkVersion);
      symbols.set(name, compiled && classSymbol(compiled, find));
    }
    return symbols.get(name);
  };
  return { find };
}
