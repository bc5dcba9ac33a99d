import { existsSync } from 'node:fs';
import { writeFiles } from '../support/temporary-project';
import { generateProject } from './generator/project';

const [folder, lines, seed = '1'] = process.argv.slice(2);
if (!folder || existsSync(folder) || !(Number(lines) > 0) || !Number.isInteger(Number(seed))) {
  console.error('Usage: npx tsx test/bench/generate.ts NEW-FOLDER LINES [SEED]');
  process.exit(2);
}
writeFiles(folder, generateProject({ lines: Number(lines), seed: Number(seed), hasLongFiles: Number(lines) > 20_000 }));
