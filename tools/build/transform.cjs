// Turns one source file into JavaScript, the same way for the bundles and for Jest.
const { extname } = require('node:path');
const swc = require('@swc/core');

/** The files that `transform` handles. */
const SOURCE_FILE = /\.(tsx?|epl|xsd|sql|css|peggy)$/;

/**
 * @param {string} source
 * @param {string} filename
 * @returns {string} TypeScript or JavaScript
 */
function asModule(source, filename) {
  switch (extname(filename)) {
    case '.ts':
    case '.tsx':
      return source;
    case '.peggy':
      return require('peggy').generate(source, { output: 'source', format: 'es', grammarSource: filename });
    default:
      return `export default ${JSON.stringify(source)};`;
  }
}

/**
 * esbuild emits no decorator metadata, which Nest and TypeORM need, so TypeScript goes through swc.
 *
 * @param {string} source
 * @param {string} filename
 * @param {'es6' | 'commonjs'} moduleType
 * @returns {string}
 */
function transform(source, filename, moduleType) {
  return swc.transformSync(asModule(source, filename), {
    filename,
    swcrc: false,
    sourceMaps: 'inline',
    // libxml2-wasm has a top-level await, so `import()` must stay what it is.
    module: { type: moduleType, ignoreDynamic: true },
    jsc: {
      target: 'es2024',
      parser: { syntax: 'typescript', decorators: true, tsx: filename.endsWith('.tsx') },
      transform: {
        legacyDecorator: true,
        decoratorMetadata: true,
        useDefineForClassFields: false,
        react: { runtime: 'automatic', importSource: 'preact' },
      },
    },
  }).code;
}

module.exports = {
  SOURCE_FILE,
  transform,
  /** Jest's entry point. */
  process: (source, filename) => ({ code: transform(source, filename, 'commonjs') }),
};
