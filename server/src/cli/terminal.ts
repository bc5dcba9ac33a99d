import { relative, sep } from 'node:path';
import picocolors from 'picocolors';

const { NO_COLOR = '', TERM } = process.env;

function isTerminal(stream: { readonly isTTY?: boolean }): boolean {
  return stream.isTTY === true && TERM !== 'dumb';
}

export const colours = picocolors.createColors(isTerminal(process.stdout) && NO_COLOR === '');

/** One line that shows as what it holds: no escape sequence, line break or change of direction takes effect. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, '\uFFFD');
}

/** Relative to the working directory, with `/`. */
export function shownPath(path: string): string {
  return relative('.', path).replaceAll(sep, '/') || '.';
}

export function printResult(lines: readonly string[]): void {
  if (lines.length > 0) process.stdout.write(`${lines.join('\n')}\n`);
}

export function printJson(value: object): void {
  printResult([JSON.stringify(value, undefined, 2)]);
}

export function printNote(text: string): void {
  process.stderr.write(`${text.split('\n').map(printable).join('\n')}\n`);
}

export function printError(message: string): void {
  printNote(`error: ${message}`);
}

/** Yields the files, and counts them on standard error once the work takes long enough to wonder about. */
export function* withProgress<File>(files: readonly File[]): Generator<File> {
  const rewrites = isTerminal(process.stderr);
  const clearLine = '\r\x1b[K';
  let due = performance.now() + (rewrites ? 1000 : 10_000);
  let isShown = false;
  for (const [index, file] of files.entries()) {
    if (performance.now() >= due) {
      const line = `Analysing file ${index + 1} of ${files.length}`;
      process.stderr.write(rewrites ? clearLine + line : `${line}\n`);
      due = performance.now() + (rewrites ? 100 : 10_000);
      isShown = true;
    }
    yield file;
  }
  if (isShown && rewrites) process.stderr.write(clearLine);
}
