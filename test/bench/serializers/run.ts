import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { compileJava, runJava, scratchFolder } from '../../conformance/java';
import { flinkClasspath, resolveArtifacts } from '../../conformance/maven';
import { aligned, docsFolder, fillPage, grouped, machine, table } from '../markdown';
import { median } from '../timing';
import { chart } from './chart';
import { forms, resultOf, serializers, shapes, type ReleaseResults } from './results';

const releases = ['1.20.1', '2.3.0'];

/** These replace the flags of the JVM that starts JMH, so the measured one has the default compiler and collector. */
const forkFlags = '-Xmx1g --add-opens=java.base/java.lang=ALL-UNNAMED --add-opens=java.base/java.util=ALL-UNNAMED';
const fullRun = ['-f', '1', '-jvmArgs', forkFlags, '-wi', '5', '-w', '500ms', '-i', '5', '-r', '500ms'];
const quickRun = ['-f', '0', '-wi', '0', '-i', '1', '-r', '100ms'];

/** Returns the folder of the sources that Avro's compiler makes from the schemas. */
function generateAvroClasses(): string {
  const compiler = resolveArtifacts('org.apache.avro:avro-compiler:1.11.4');
  const probe = compileJava([join(import.meta.dirname, '../../conformance/probes/AvroProbe.java')], compiler);
  const sources = scratchFolder();
  const args = [sources, 'String', 'false', join(import.meta.dirname, 'events.avsc')];
  runJava('AvroProbe', [probe, ...compiler], { args });
  return sources;
}

function measure(release: string, avroSources: string, options: readonly string[]): ReleaseResults {
  console.error(`Measuring Flink ${release}`);
  const jars = flinkClasspath(release, 'flink-avro', 'org.openjdk.jmh:jmh-generator-annprocess:1.37');
  const sources = [join(import.meta.dirname, 'events'), avroSources];
  const classes = compileJava(sources, jars, '-processor', 'org.openjdk.jmh.generators.BenchmarkProcessor');
  const printed = runJava('events.RoundTrip', [classes, ...jars], {
    args: [...options, '-v', 'SILENT', '-foe', 'true'],
  });
  const results = printed
    .trim()
    .split('\n')
    .map((line) => {
      const [shape, form, serializer, bytes, ...iterations] = line.split('\t');
      assert.equal(serializer, serializers[form], `${form} on ${shape}`);
      return { shape, form, bytes: Number(bytes), nanoseconds: median(iterations.map(Number)) };
    });
  return { release, results };
}

function report(measured: readonly ReleaseResults[]): string {
  const head = ['Event', 'Form', ...measured.flatMap(({ release }) => [`${release}: ns`, `${release}: bytes`])];
  const rows = Object.entries(shapes).flatMap(([shape, name]) =>
    forms.map((form, index) => {
      const results = measured.map((release) => resultOf(release, shape, form));
      return [index === 0 ? name : '', form, ...results.flatMap((it) => [it.nanoseconds, it.bytes].map(grouped))];
    }),
  );
  return `${table(head, rows)}\n\n${machine()}`;
}

const { quick, write } = new Command('npm run bench:serializers --')
  .option('--quick', 'only see that every case works; the times mean nothing')
  .addOption(new Option('--write', 'put the table and the chart into docs/').conflicts('quick'))
  .parse()
  .opts();

const avroSources = generateAvroClasses();
const measured = releases.map((release) => measure(release, avroSources, quick ? quickRun : fullRun));
console.log(await aligned(report(measured)));
if (write) {
  await fillPage('serializers.md', report(measured));
  writeFileSync(join(docsFolder, 'serializers.svg'), chart(measured));
}
