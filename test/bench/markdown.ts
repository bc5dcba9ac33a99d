import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, totalmem, type } from 'node:os';
import { join } from 'node:path';
import { format } from 'prettier';

export const docsFolder = join(import.meta.dirname, '../../docs');

export const grouped = (count: number) => Math.round(count).toLocaleString('en-US');

export function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export const aligned = (markdown: string) => format(markdown, { parser: 'markdown' });

export function machine(): string {
  const jdk = spawnSync('java', ['--version'], { encoding: 'utf8' }).stdout?.split('\n')[0];
  const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
  const parts = [`${availableParallelism()} cores of ${cpus()[0].model.trim()}`, memory, type()];
  return `Machine: ${[...parts, `Node ${process.versions.node}`, jdk ?? 'no JDK'].join(', ')}.`;
}

/** Replaces what stands between a page's two marks. */
export async function fillPage(page: string, markdown: string): Promise<void> {
  const path = join(docsFolder, page);
  const text = readFileSync(path, 'utf8');
  const marked = /(<!-- measured:start -->)[^]*(<!-- measured:end -->)/;
  assert.match(text, marked, `${page} has lost its marks`);
  writeFileSync(path, await aligned(text.replace(marked, (_, start, end) => `${start}\n\n${markdown}\n\n${end}`)));
}
