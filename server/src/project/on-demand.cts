// Libraries that many runs never need. Only `require` is at once lazy, synchronous and seen by the bundler.
/* eslint-disable @typescript-eslint/no-require-imports */
export = {
  atomicWriter: (): typeof import('write-file-atomic') => require('write-file-atomic'),
  globs: (): typeof import('picomatch') => require('picomatch'),
  // The package's default entry hides its own imports from the bundler.
  json: (): typeof import('jsonc-parser') => require('jsonc-parser/lib/esm/main.js'),
  toml: (): typeof import('smol-toml') => require('smol-toml'),
  xml: (): typeof import('fast-xml-parser') => require('fast-xml-parser'),
};
