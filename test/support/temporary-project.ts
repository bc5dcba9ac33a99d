import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** Contents by path, relative and with `/`. */
export type Files = Readonly<Record<string, string | Uint8Array>>;

const parent = realpathSync(mkdtempSync(join(tmpdir(), 'kryoscope-')));
process.on('exit', () => rmSync(parent, { recursive: true, force: true }));

/** Writes the files to a new folder, which is removed when the process ends, and returns its path. */
export function temporaryProject(files: Files = {}): string {
  const root = mkdtempSync(join(parent, 'project-'));
  writeFiles(root, files);
  return root;
}

export function writeFiles(root: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

/** A `pom.xml` that depends on the given Flink release, and on any `group:artifact:version`. */
export function flinkPom(version: string, ...dependencies: string[]): string {
  const entries = [`org.apache.flink:flink-streaming-java:${version}`, ...dependencies].map((coordinates) => {
    const [group, artifact, release] = coordinates.split(':');
    return `<dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${release}</version></dependency>`;
  });
  return `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.example</groupId>
  <artifactId>job</artifactId>
  <version>1.0</version>
  <dependencies>${entries.join('\n')}</dependencies>
</project>
`;
}
