import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** What Flink answered, by question. Neither holds a line break, and a question holds no tab. */
export type Answers = ReadonlyMap<string, string>;

/** Answers by release, or by any other label without spaces, such as `1.20.5>2.3.1`. */
type Recording = ReadonlyMap<string, Answers>;

const pathOf = (name: string): string => join(import.meta.dirname, 'recorded', `${name}.tsv`);

/** Reads the lines `question<tab>answer` that a probe prints. */
export function parseAnswers(output: string): Answers {
  const lines = output.split(/\r?\n/).filter((line) => line.includes('\t'));
  return new Map(lines.map((line) => [line.slice(0, line.indexOf('\t')), line.slice(line.indexOf('\t') + 1)]));
}

/** The first line lists the releases. A row is a question, the releases that agree (`first..last`), and their answer. */
export function readRecording(name: string): Recording {
  if (!existsSync(pathOf(name))) throw new Error(`No answers are recorded: npm run test:flink -- --record ${name}`);
  const [header = '', ...rows] = readFileSync(pathOf(name), 'utf8').split(/\r?\n/).filter(Boolean);
  const releases = header.split(' ').slice(1);
  const recording = new Map(releases.map((release) => [release, new Map<string, string>()]));
  for (const row of rows) {
    const [question = '', range = '', ...answer] = row.split('\t');
    const [first = '', last = first] = range.split('..');
    for (const release of releases.slice(releases.indexOf(first), releases.indexOf(last) + 1)) {
      recording.get(release)?.set(question, answer.join('\t'));
    }
  }
  return recording;
}

/** Replaces the answers of the given releases, and keeps those of the others. */
export function updateRecording(name: string, changes: Recording): void {
  const recording = new Map([...(existsSync(pathOf(name)) ? readRecording(name) : []), ...changes]);
  const releases = [...recording.keys()].sort(new Intl.Collator('en', { numeric: true }).compare);
  const questions = new Set([...recording.values()].flatMap((answers) => [...answers.keys()]));
  const rows = [...questions].sort().flatMap((question) => {
    const answers = releases.map((release) => recording.get(release)?.get(question));
    return answers.flatMap((answer, first) => {
      if (answer === undefined || answer === answers[first - 1]) return [];
      let last = first;
      while (answers[last + 1] === answer) last++;
      return [`${question}\t${releases[first]}${last > first ? `..${releases[last]}` : ''}\t${answer}\n`];
    });
  });
  writeFileSync(pathOf(name), `# ${releases.join(' ')}\n${rows.join('')}`);
}
