import { basename, join } from 'node:path';
import { temporaryProject } from '../../support/temporary-project';
import { flinkAnswers } from '../classes/answers';
import { runTool } from '../java';
import { flinkClasspath, resolveArtifacts } from '../maven';
import type { Run, Suite } from '../suite';

interface Library {
  readonly artifact: string;
  readonly release: string;
  /** What it expects a job to provide. */
  readonly provided: readonly string[];
}

const table = ['flink-table-api-java-bridge', 'flink-connector-base'];
const libraries: readonly Library[] = [
  { artifact: 'flink-connector-kafka:3.3.0-1.20', release: '1.20.1', provided: table },
  { artifact: 'flink-connector-kafka:4.0.1-2.0', release: '2.0.0', provided: table },
  { artifact: 'flink-connector-jdbc:3.1.2-1.18', release: '1.18.1', provided: table },
  { artifact: 'flink-cdc-common:3.3.0', release: '1.20.1', provided: table },
  { artifact: 'flink-cep:2.2.0', release: '2.2.0', provided: [] },
  { artifact: 'flink-runtime:2.2.0', release: '2.2.0', provided: [] },
];

const cli = join(import.meta.dirname, '../../../dist/kryoscope.cjs');

interface Explained {
  readonly name: string;
  readonly verdict: string;
  readonly typeInformation: string | null;
}

/** Code that we did not write: `explain` on a sources jar, against Flink on the binary jar. */
const suite: Suite = (run) => {
  if (run.full) libraries.forEach((library) => compare(run, library));
};
export default suite;

function compare(run: Run, { artifact, release, provided }: Library): void {
  const coordinates = `org.apache.flink:${artifact}`;
  const classpath = flinkClasspath(release, coordinates, ...provided);
  const [sources = ''] = resolveArtifacts(`${coordinates}:sources`);
  const others = classpath.filter((jar) => basename(jar) !== `${artifact.replace(':', '-')}.jar`);
  const root = temporaryProject({ 'kryoscope.json': JSON.stringify({ flinkVersion: release, classpath: others }) });
  runTool('jar', ['--extract', '--file', sources], { cwd: root });

  const output = runTool(process.execPath, [cli, 'explain', '--format', 'json'], { cwd: root });
  const { types }: { types: Explained[] } = JSON.parse(output);
  const names = types.map(({ name }) => name);
  const flink = flinkAnswers(names, classpath);
  const loadable = types.filter(({ name }) => flink.has(name));
  const known = loadable.filter(({ verdict }) => verdict !== 'unknown');
  for (const { name, typeInformation } of known) {
    run.check(`${name} of ${artifact}`, typeInformation ?? 'fails', flink.get(name)?.replace(/^\w+\t/, ''));
  }
  const unknown = loadable.filter(({ verdict }) => verdict === 'unknown').map(({ name }) => name);
  run.check(
    `99% of ${artifact} is known`,
    known.length > 0 && unknown.length <= loadable.length / 100 ? [] : unknown,
    [],
  );

  const pojos = known.filter(({ typeInformation }) => typeInformation?.startsWith('PojoType')).length;
  const counts = `${loadable.length} of ${types.length} classes load, ${known.length} are known, ${pojos} are POJOs`;
  run.note(`${artifact} on Flink ${release}: ${counts}`);
}
