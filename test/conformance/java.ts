import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

/** These programs are short-lived, so start-up matters more than peak speed. */
export const frugalJvm = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC'];

/** The packages that Flink's own start scripts open. */
const opens = ['lang', 'net', 'io', 'nio', 'text', 'time', 'util', 'util.concurrent', 'util.concurrent.atomic']
  .concat('lang.reflect', 'util.concurrent.locks')
  .map((name) => `--add-opens=java.base/java.${name}=ALL-UNNAMED`);

let scratch: string | undefined;

/** A new, empty folder, which is removed when the process ends. */
export function scratchFolder(): string {
  if (scratch === undefined) {
    const root = (scratch = mkdtempSync(join(tmpdir(), 'kryoscope-conformance-')));
    process.once('exit', () => rmSync(root, { recursive: true, force: true }));
  }
  return mkdtempSync(join(scratch, 'work-'));
}

/** Each file, and each Java file under each folder. */
export function javaFilesIn(...paths: string[]): string[] {
  return paths.flatMap((path) =>
    statSync(path).isFile()
      ? [path]
      : readdirSync(path, { recursive: true, encoding: 'utf8' })
          .filter((file) => file.endsWith('.java'))
          .sort()
          .map((file) => join(path, file)),
  );
}

/** Compiles files and folders, through Lombok if it is on the classpath, and returns the folder of class files. */
export function compileJava(sources: readonly string[], classpath: readonly string[], ...options: string[]): string {
  const classes = scratchFolder();
  const list = join(scratchFolder(), 'sources');
  const quoted = javaFilesIn(...sources).map((file) => JSON.stringify(file));
  writeFileSync(list, quoted.join('\n'));
  runTool('javac', [
    ...frugalJvm.map((flag) => `-J${flag}`),
    ...['-nowarn', '-encoding', 'UTF-8', '-cp', classpath.join(delimiter), '-d', classes],
    ...options,
    `@${list}`,
  ]);
  return classes;
}

/** Runs a main class, and returns its standard output. */
export function runJava(
  mainClass: string,
  classpath: readonly string[],
  { args = [], input, jvm = [] }: { args?: readonly string[]; input?: string; jvm?: readonly string[] } = {},
): string {
  const flags = [...frugalJvm, ...opens, '-Dfile.encoding=UTF-8', '-Dstdout.encoding=UTF-8', ...jvm];
  return runTool('java', [...flags, '-cp', classpath.join(delimiter), mainClass, ...args], { input });
}

/** Returns the program's standard output, or throws with all that it printed. */
export function runTool(program: string, args: readonly string[], options: SpawnSyncOptions = {}): string {
  const { error, status, stdout, stderr } = spawnSync(program, args, {
    ...options,
    encoding: 'utf8',
    maxBuffer: 2 ** 29,
  });
  if (error) throw new Error(`Cannot run ${program}; these tests need JDK 17 or later, and Maven: ${error.message}`);
  if (status !== 0) throw new Error(`${program} failed:\n${stdout.slice(-5000)}${stderr.slice(0, 5000)}`);
  return stdout;
}
