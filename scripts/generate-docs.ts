import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { behaviours, knownReleases, type BehaviourEntry } from '../server/src/flink/releases';

function releasesOf({ since, before }: BehaviourEntry): string {
  const bounds = [since && `from ${since}`, before && `before ${before}`];
  return bounds.filter(Boolean).join(', ');
}

const page = `<!-- Generated from server/src/flink/releases.ts by \`npm run generate:docs\`. -->

# Flink versions

Kryoscope gives the answer of the Flink release that a module uses. [Builds](builds.md#the-flink-release) says how it
finds that release.

| You write | Kryoscope uses |
|---|---|
| \`1.20.1\`, \`1.20.1-vendor3\` | 1.20.1 |
| \`1.20\`, \`1.20-SNAPSHOT\` | The newest known patch of 1.20 |
| A release that is not listed below | The known one before it, or else the oldest. Hover and CLI say so |

## What differs

| Releases | Behaviour |
|---|---|
${Object.values(behaviours)
  .map((entry) => `| ${releasesOf(entry)} | ${entry.meaning} |`)
  .join('\n')}

## Known releases

The first and the last patch of each are [compared with real Flink](accuracy.md).

| First patch | Last patch |
|---|---|
${knownReleases.map(({ first, last }) => `| ${first} | ${last} |`).join('\n')}
`;

const path = fileURLToPath(new URL('../docs/flink-versions.md', import.meta.url));
const text = await format(page, { ...(await resolveConfig(path)), filepath: path });
if (!process.argv.includes('--check')) {
  writeFileSync(path, text);
} else if (readFileSync(path, 'utf8') !== text) {
  console.error('docs/flink-versions.md is out of date: run `npm run generate:docs`.');
  process.exitCode = 1;
}
