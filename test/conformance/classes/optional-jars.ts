import { join } from 'node:path';

export const optionalJarFixtures = join(import.meta.dirname, '../../fixtures/optional-jars');

const avro = 'org.apache.avro:avro:1.11.4';
const flinkAvro = 'org.apache.flink:flink-avro';
const flinkHadoop = 'org.apache.flink:flink-hadoop-compatibility_2.12';

/** By label: a release, and what the job depends on besides Flink's core. */
export const jarSetups: ReadonlyMap<string, { release: string; artifacts: string[] }> = new Map([
  ['1.20.1', { release: '1.20.1', artifacts: [avro] }],
  ['1.20.1+jars', { release: '1.20.1', artifacts: [`${flinkAvro}:1.20.1`, `${flinkHadoop}:1.20.1`] }],
  ['2.2.0', { release: '2.2.0', artifacts: [avro] }],
  ['2.2.0+jars', { release: '2.2.0', artifacts: [`${flinkAvro}:2.2.0`] }],
]);
