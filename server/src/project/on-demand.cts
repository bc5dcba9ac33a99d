// Libraries that many runs never need. Only `require` is at once lazy, synchronous and seen by the bundler.
/* eslint-disable @typescript-eslint/no-require-imports */
export = {
  atomicWriter: (): typeof import('write-file-atomic') => require('write-file-atomic'),
  globs: (): typeof import('picomatch') => require('picomatch'),
  toml: (): typeof import('smol-toml') => require('smol-toml'),
  xml: (): typeof import('fast-xml-parser') => require('fast-xml-parser'),
  zip: (): typeof import('yauzl') => require('yauzl'),
};
