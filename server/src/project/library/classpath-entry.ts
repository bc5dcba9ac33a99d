import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type EntryReader, openJar } from './jar';

const jars = new Map<string, { readonly stamp: string; readonly read: EntryReader }>();

/** A jar or a folder of class files. Modules share an open jar for as long as the file stays the same. */
export function openClasspathEntry(path: string): EntryReader {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Error('it does not exist');
  if (stats.isDirectory()) {
    return (entry) => (existsSync(join(path, entry)) ? readFileSync(join(path, entry)) : undefined);
  }
  const stamp = `${stats.size} ${stats.mtimeMs}`;
  const known = jars.get(path);
  const read = known?.stamp === stamp ? known.read : openJar(path, stats.size);
  jars.set(path, { stamp, read });
  return read;
}
