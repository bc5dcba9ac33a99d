import { createHash } from 'node:crypto';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { URI } from 'vscode-uri';

/** A folder that does not exist. Each document with no file gets a folder of its own in it, and so stands alone. */
const nowhere = join(tmpdir(), 'kryoscope-untitled');

/** Equal for every spelling of a URI: clients differ in the case of a drive letter, and in what they escape. */
export function pathOf(uri: string): string {
  const parsed = URI.parse(uri);
  if (parsed.scheme === 'file') return resolve(parsed.fsPath);
  return join(nowhere, createHash('sha256').update(uri).digest('hex'), 'Untitled.java');
}

export function fileUri(path: string): string {
  return URI.file(path).toString();
}

export function isUntitled(path: string): boolean {
  return dirname(dirname(path)) === nowhere;
}
