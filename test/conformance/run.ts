import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { inspect, isDeepStrictEqual, parseArgs } from 'node:util';
import { readRecording, updateRecording } from './recorded';
import { allReleases, type Run, type Suite } from './suite';

const { values: options, positionals: chosen } = parseArgs({
  allowPositionals: true,
  options: {
    full: { type: 'boolean', default: false },
    record: { type: 'boolean', default: false },
    release: { type: 'string', multiple: true },
  },
});

const folder = join(import.meta.dirname, 'suites');
const suites = readdirSync(folder)
  .filter((file) => file.endsWith('.ts'))
  .map((file) => basename(file, '.ts'));
let passed = 0;
let failed = 0;

function fail(message: string): void {
  failed++;
  console.log(`  FAIL ${message}`);
}

const run: Run = {
  full: options.full,
  releases: (quick, all = allReleases) => options.release ?? (options.full || options.record ? all : quick),
  check(name, actual, expected) {
    const show = (value: unknown): string => inspect(value, { depth: 6, maxStringLength: 2000 });
    if (isDeepStrictEqual(actual, expected)) passed++;
    else fail(`${name}\n    actual:   ${show(actual)}\n    expected: ${show(expected)}`);
  },
  recorded(name, release, answers) {
    if (answers.size === 0) throw new Error(`Flink ${release} gave no answers for ${name}.`);
    if (options.record) updateRecording(name, new Map([[release, answers]]));
    const recorded = readRecording(name).get(release);
    if (!recorded) throw new Error(`No answers of Flink ${release} are recorded for ${name}: run with --record.`);
    for (const question of new Set([...recorded.keys(), ...answers.keys()])) {
      run.check(`${question} on Flink ${release}, against the record`, answers.get(question), recorded.get(question));
    }
  },
  note: (text) => console.log(`  ${text}`),
};

for (const name of chosen.length > 0 ? chosen : suites) {
  console.log(name);
  const [start, before] = [performance.now(), passed + failed];
  try {
    if (!suites.includes(name)) throw new Error(`There is no such suite. Choose from: ${suites.join(', ')}.`);
    const { default: suite }: { default: Suite } = await import(pathToFileURL(join(folder, `${name}.ts`)).href);
    await suite(run);
  } catch (error) {
    fail(inspect(error));
  }
  run.note(`${passed + failed - before} checks in ${Math.round((performance.now() - start) / 1000)} s`);
}
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed === 0 ? 0 : 1;
