import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Module, Project } from '../java/project';
import { decode } from './files';
import type { Revision } from './git';

export interface OpenOptions {
  /** Overrides the configuration and the builds. */
  readonly flinkVersion?: Module['flink'];
  /** Read this commit, not the disk. */
  readonly revision?: Revision;
  /** Its last good configuration stays in force where a `kryoscope.json` is now broken. */
  readonly fallback?: Project;
}

const buildFiles = ['pom.xml', 'build.gradle', 'build.gradle.kts', 'settings.gradle', 'settings.gradle.kts'];
const projectFiles = [...buildFiles, 'kryoscope.json', '.gitignore', 'lombok.config', 'gradle.properties'];

/** Globs of the files, other than Java sources, whose change calls for opening the project anew. */
export const projectFilePatterns: readonly string[] = projectFiles.map((name) => `**/${name}`);

export function affectsProject(path: string): boolean {
  return projectFiles.includes(basename(path));
}

export function findRoot(path: string): string {
  const start = statSync(path).isDirectory() ? resolve(path) : dirname(resolve(path));
  let root = start;
  for (let folder = start; ; folder = dirname(folder)) {
    if (buildFiles.some((name) => existsSync(join(folder, name)))) root = folder;
    if (folder === dirname(folder) || existsSync(join(folder, '.git'))) return root;
  }
}

export function openProject(root: string, options: OpenOptions = {}): Project {
  const module: Module = {
    id: '.',
    root,
    buildFile: undefined,
    flink: options.flinkVersion,
    javaLevel: undefined,
    upstream: [],
    library: { find: () => undefined },
    dependsOnFlink: false,
    dependsOn: () => undefined,
    resources: () => [],
  };
  const configuration = { file: undefined, rules: {}, isForcedIn: () => false, allowsKryo: () => false };
  return {
    root,
    javaFiles: () =>
      readdirSync(root, { recursive: true, encoding: 'utf8' })
        .filter((path) => path.endsWith('.java'))
        .map((path) => join(root, path))
        .sort(),
    read: (path) => (existsSync(path) ? decode(readFileSync(path)) : undefined),
    placeOf: (path) => ({ module, configuration, role: /src[\\/]test[\\/]/.test(path) ? 'test' : 'main' }),
    lombokConfig: () => new Map(),
    notices: () => [],
  };
}
