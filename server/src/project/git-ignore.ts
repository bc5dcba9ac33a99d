import ignore from 'ignore';
import { join } from 'node:path';
import { portablePath } from './paths';
import type { Reader } from './reader';

/** The `.gitignore` files that apply in a folder, as one list of patterns relative to `top`. */
export interface IgnoreRules {
  readonly top: string;
  readonly patterns: readonly string[];
  ignores(path: string, kind: 'file' | 'folder'): boolean;
}

/** A rule meant for build output must not hide a package of the same name. */
const packagesLikeOutput = ['build', 'target', 'out', 'bin'].map((name) => `!**/src/*/java/**/${name}/`);

export function ignoreRules(top: string, patterns: readonly string[] = []): IgnoreRules {
  const matcher = ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns).add(packagesLikeOutput);
  // Most lists name no Java file, and files far outnumber folders.
  const namesFiles = patterns.some((pattern) => /(\.java|[*?\]](j?a?v?a)?)$/.test(pattern));
  return {
    top,
    patterns,
    ignores(path, kind) {
      if (kind === 'folder') return patterns.length > 0 && matcher.ignores(`${portablePath(top, path)}/`);
      return (namesFiles || !path.endsWith('.java')) && matcher.ignores(portablePath(top, path));
    },
  };
}

/** Adds a folder's own `.gitignore`, whose patterns outrank those from above. */
export function withIgnoreFile(reader: Reader, rules: IgnoreRules, folder: string): IgnoreRules {
  const prefix = portablePath(rules.top, folder).replace(/[\\*?[\]]/g, '\\$&');
  const lines = (reader.text(join(folder, '.gitignore'), 'degraded') ?? '')
    .split(/\r?\n/)
    .map((line) => line.trimEnd());
  const patterns = lines
    .filter((line) => line !== '' && !line.startsWith('#'))
    .map((line) => {
      if (prefix === '') return line;
      const negation = line.startsWith('!') ? '!' : '';
      const pattern = line.slice(negation.length);
      return `${negation}/${prefix}/${/\/./.test(pattern) ? pattern.replace(/^\//, '') : `**/${pattern}`}`;
    });
  return ignoreRules(rules.top, [...rules.patterns, ...patterns]);
}
