// Only `require` is at once lazy, synchronous and seen by the bundler.
/* global exports, module, require */
/* eslint-disable @typescript-eslint/no-require-imports */
exports.load = () => (module.filename ? requireUnbundled() : require('./parts.mjs'));

/** tsx would turn java-parser into CommonJS, from which Chevrotain cannot be required. */
function requireUnbundled() {
  const parts = new module.constructor(`${module.filename}.mjs`);
  parts._compile(`export * from './parts.mjs';`, parts.id, 'module');
  return parts.exports;
}
