import { readFileSync, writeFileSync } from 'node:fs';
import { createVSIX } from '@vscode/vsce';

/** An extension's page can show only images and links that are on the web. */
function withoutLocalTargets(markdown: string): string {
  return markdown.replace(/!\[[^\]]*\]\((?!https:)[^)]*\)\n*/g, '').replace(/\[([^\]]*)\]\((?!https:|#)[^)]*\)/g, '$1');
}

writeFileSync('dist/README.md', withoutLocalTargets(readFileSync('README.md', 'utf8')));
await createVSIX({
  packagePath: 'kryoscope.vsix',
  readmePath: 'dist/README.md',
  dependencies: false,
  allowMissingRepository: true,
  rewriteRelativeLinks: false,
});
