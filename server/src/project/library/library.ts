import type { Library, Notice } from '../../java/project';
import type { ClassSymbol } from '../../java/symbols';
import { packageOf } from '../../java/types';
import { bundledClass, isClosedPackage } from './bundled-api';
import { readClassFile } from './class-file';
import { classSymbol } from './class-symbol';
import { openClasspathEntry } from './classpath-entry';
import type { EntryReader } from './jar';

interface LibraryOptions {
  readonly flinkVersion: string | undefined;
  /** Jars and class folders, in classpath order. Called at most once, when the bundled data cannot answer. */
  readonly jars: () => readonly string[];
  readonly notify: (notice: Notice) => void;
}

/** The bundled data answers first, so that a project gets the same results with its jars and without them. */
export function createLibrary({ flinkVersion, jars, notify }: LibraryOptions): Library {
  const symbols = new Map<string, ClassSymbol | undefined>();
  const readers = new Map<string, EntryReader>();
  const damaged = new Set<string>();
  let paths: readonly string[] | undefined;

  function find(name: string): ClassSymbol | undefined {
    if (!symbols.has(name)) {
      const bundled = bundledClass(name, flinkVersion);
      symbols.set(name, bundled ? classSymbol(bundled, find) : onClasspath(name));
    }
    return symbols.get(name);
  }

  function onClasspath(name: string): ClassSymbol | undefined {
    if (isClosedPackage(packageOf(name))) return undefined;
    const entry = `${name.replaceAll('.', '/')}.class`;
    for (const path of (paths ??= jars())) {
      try {
        const bytes = readerOf(path)(entry);
        const compiled = bytes && readClassFile(bytes);
        // A folder on a case-insensitive disk also answers to other spellings.
        if (compiled?.name === name) return classSymbol(compiled, find);
      } catch (error) {
        report(path, error);
      }
    }
    return undefined;
  }

  function readerOf(path: string): EntryReader {
    if (!readers.has(path)) {
      // One that fails to open stays empty, and is not tried again.
      readers.set(path, empty).set(path, openClasspathEntry(path));
    }
    return readers.get(path) ?? empty;
  }

  function report(path: string, error: unknown): void {
    if (damaged.has(path)) return;
    damaged.add(path);
    const reason = error instanceof Error ? error.message : String(error);
    notify({ kind: 'degraded', path, message: `Classes in it are unknown, because it cannot be read: ${reason}` });
  }

  return { find };
}

const empty: EntryReader = () => undefined;
