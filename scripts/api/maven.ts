import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const folder = resolve('.cache/api');

export function jarOf(coordinates: string): string {
  return join(folder, `${coordinates.split(':').slice(1).join('-')}.jar`);
}

/** Has Maven copy the jars, without their dependencies, to where `jarOf` says. */
export function fetchJars(artifacts: readonly string[]): void {
  const missing = [...new Set(artifacts)].filter((coordinates) => !existsSync(jarOf(coordinates)));
  if (missing.length === 0) return;
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'pom.xml'), pom(missing));
  execFileSync('mvn', ['--batch-mode', '--quiet', 'dependency:copy'], { cwd: folder, stdio: 'inherit' });
}

function pom(artifacts: readonly string[]): string {
  const items = artifacts.map((coordinates) =>
    coordinates.replace(
      /(.+):(.+):(.+)/,
      '<artifactItem><groupId>$1</groupId><artifactId>$2</artifactId><version>$3</version></artifactItem>',
    ),
  );
  return `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>kryoscope</groupId><artifactId>api</artifactId><version>0</version>
  <build><plugins><plugin>
    <artifactId>maven-dependency-plugin</artifactId><version>3.8.1</version>
    <configuration>
      <outputDirectory>.</outputDirectory>
      <artifactItems>${items.join('\n')}</artifactItems>
    </configuration>
  </plugin></plugins></build>
</project>`;
}
