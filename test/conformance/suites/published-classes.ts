import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { temporaryProject, writeFiles } from '../../support/temporary-project';
import { flinkAnswers } from '../classes/answers';
import { runTool } from '../java';
import { flinkClasspath, resolveArtifacts } from '../maven';
import type { Run, Suite } from '../suite';

interface Library {
  readonly coordinates: string;
  readonly release: string;
  /** What it expects a job to provide. */
  readonly provided: readonly string[];
}

const table = ['flink-table-api-java-bridge', 'flink-connector-base'];
const libraries: readonly Library[] = [
  { coordinates: 'org.apache.flink:flink-connector-kafka:3.3.0-1.20', release: '1.20.1', provided: table },
  { coordinates: 'org.apache.flink:flink-connector-kafka:4.0.1-2.0', release: '2.0.0', provided: table },
  { coordinates: 'org.apache.flink:flink-connector-jdbc:3.1.2-1.18', release: '1.18.1', provided: table },
  { coordinates: 'org.apache.flink:flink-cdc-common:3.3.0', release: '1.20.1', provided: table },
  { coordinates: 'org.apache.flink:flink-cep:2.2.0', release: '2.2.0', provided: [] },
  { coordinates: 'org.apache.flink:flink-runtime:2.2.0', release: '2.2.0', provided: [] },
  // Written with Lombok.
  { coordinates: 'org.apache.flink:flink-kubernetes-operator-api:1.10.0', release: '1.19.1', provided: [] },
  // Mostly beans that hold each other in lists.
  { coordinates: 'io.fabric8:kubernetes-model-core:7.1.0', release: '2.2.0', provided: [] },
];

const cli = join(import.meta.dirname, '../../../dist/kryoscope.cjs');

interface Explained {
  readonly name: string;
  readonly verdict: string;
  readonly typeInformation: string | null;
}

/** Code that we did not write: `explain` on a sources jar, against Flink on the binary jar. */
const suite: Suite = (run) => {
  if (!run.full) return;
  const counts = libraries.map((library) => compare(run, library));
  const known = counts.reduce((sum, count) => sum + count.known, 0);
  const all = counts.reduce((sum, count) => sum + count.all, 0);
  run.note(`${known} of ${all} classes are known with their jars`);
  run.check('99% are known with their jars', all > 0 && known >= 0.99 * all, true);
};
export default suite;

function compare(run: Run, { coordinates, release, provided }: Library): { known: number; all: number } {
  const artifact = coordinates.split(':').slice(1).join('-');
  const classpath = flinkClasspath(release, coordinates, ...provided);
  const [sources = ''] = resolveArtifacts(`${coordinates}:sources`);
  const root = temporaryProject();
  runTool('jar', ['--extract', '--file', sources], { cwd: root });
  // The jar's own POM would lead to whatever jars this machine happens to have.
  rmSync(join(root, 'META-INF'), { recursive: true, force: true });

  const dependencies = classpath.filter((jar) => basename(jar) !== `${artifact}.jar`);
  const [withJars, without] = [explain(root, release, dependencies), explain(root, release, [])];
  const flink = flinkAnswers(
    withJars.map(({ name }) => name),
    classpath,
  );
  const countKnown = (types: readonly Explained[]): number => {
    const known = types.filter(({ name, verdict }) => flink.has(name) && verdict !== 'unknown');
    for (const { name, typeInformation } of known) {
      run.check(`${name} of ${artifact}`, typeInformation ?? 'fails', flink.get(name)?.replace(/^\w+\t/, ''));
    }
    return known.length;
  };

  const [known, knownWithout] = [countKnown(withJars), countKnown(without)];
  const pojos = [...flink.values()].filter((answer) => answer.startsWith('Pojo')).length;
  const counts = `${flink.size} classes, ${pojos} POJOs; ${known} known with jars, ${knownWithout} without`;
  run.note(`${artifact} on Flink ${release}: ${counts}`);
  return { known, all: flink.size };
}

function explain(root: string, flinkVersion: string, classpath: readonly string[]): Explained[] {
  writeFiles(root, { 'kryoscope.json': JSON.stringify({ flinkVersion, classpath }) });
  return JSON.parse(runTool(process.execPath, [cli, 'explain', '--format', 'json'], { cwd: root })).types;
}
