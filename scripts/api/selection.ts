import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { readClassFile } from '../../server/src/project/library/class-file';
import { type CompiledClass, type CompiledMember, hasFlag } from '../../server/src/project/library/compiled-class';

/** The class files of some jars or jmod files, by binary name. The first archive that has a class wins. */
export function readArchives(paths: readonly string[], wanted: RegExp): Map<string, Uint8Array> {
  const classes = new Map<string, Uint8Array>();
  const nameOf = (entry: string): string => entry.replace(/^classes\/|\.class$/g, '').replaceAll('/', '.');
  for (const path of paths.toReversed()) {
    // A jmod file is a zip file behind four bytes of its own.
    const entries = unzipSync(readFileSync(path).subarray(path.endsWith('.jmod') ? 4 : 0), {
      filter: ({ name }) => name.endsWith('.class') && !/-|\$\d/.test(name) && wanted.test(nameOf(name)),
    });
    for (const [entry, bytes] of Object.entries(entries)) classes.set(nameOf(entry), bytes);
  }
  return classes;
}

/** The visible classes that `isRoot` accepts, and every class that their type information or members depend on. */
export function selectApi(
  classFiles: ReadonlyMap<string, Uint8Array>,
  isRoot: (name: string) => boolean,
): Map<string, CompiledClass> {
  const selected = new Map<string, CompiledClass>();
  const add = (name: string, onlyIfVisible: boolean): void => {
    const bytes = classFiles.get(name);
    if (!bytes || selected.has(name)) return;
    const compiled = readClassFile(bytes);
    if (onlyIfVisible && !isVisible(compiled)) return;
    selected.set(name, trimmed(compiled));
    const needed = [compiled, ...(couldBePojo(compiled) ? compiled.fields.filter(isSerialized) : [])];
    for (const other of needed.flatMap(({ signature }) => classesIn(signature))) add(other, false);
    if (compiled.outer !== undefined) add(compiled.outer, false);
    for (const member of compiled.memberClasses) add(`${name}$${member}`, true);
  };
  for (const name of classFiles.keys()) if (!name.includes('$') && isRoot(name)) add(name, true);
  return selected;
}

function classesIn(signature: string): string[] {
  return [...signature.matchAll(/L([a-z][\w/$]+)[;<]/g)].map(([, name = '']) => name.replaceAll('/', '.'));
}

function isVisible(declared: CompiledClass | CompiledMember): boolean {
  return hasFlag(declared, 'public') || hasFlag(declared, 'protected');
}

function isSerialized(field: CompiledMember): boolean {
  return !hasFlag(field, 'static') && !hasFlag(field, 'transient');
}

/** Flink extracts the types of a class's fields until it meets one that is neither public nor has a getter and a setter. */
function couldBePojo({ fields, methods }: CompiledClass): boolean {
  const plain = (name: string): string => name.toLowerCase().replaceAll('_', '');
  const first = fields.find(isSerialized);
  if (!first) return false;
  const setters = [`set${plain(first.name)}`, `set${plain(first.name).replace(/^is/, '')}`];
  return hasFlag(first, 'public') || methods.some(({ name }) => setters.includes(plain(name)));
}

/** Keeps what other code can use, and what Flink looks at by reflection. */
function trimmed(compiled: CompiledClass): CompiledClass {
  const mattersToFlink = ({ name, signature }: CompiledMember): boolean =>
    name === 'readObject' || name === 'writeObject' || (name === '<init>' && signature === '()V');
  return {
    ...compiled,
    fields: compiled.fields.filter((field) => isVisible(field) || isSerialized(field)),
    methods: compiled.methods.filter((method) => isVisible(method) || mattersToFlink(method)),
  };
}
