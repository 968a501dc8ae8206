const { compilerOptions } = require('./tsconfig.base.json');
const { SOURCE_FILE } = require('./tools/build/transform.cjs');

const common = {
  testEnvironment: 'node',
  roots: ['<rootDir>/apps', '<rootDir>/libs', '<rootDir>/tools'],
  transform: { [SOURCE_FILE.source]: '<rootDir>/tools/build/transform.cjs' },
  moduleNameMapper: Object.fromEntries(
    Object.entries(compilerOptions.paths).map(([alias, [path]]) => [
      `^${alias.replace('*', '(.*)')}$`,
      path.replace('.', '<rootDir>').replace('*', '$1'),
    ]),
  ),
};

/** Suites that need Kafka, PostgreSQL and S3, which the global set-up starts once. */
const withServices = {
  ...common,
  globalSetup: '<rootDir>/tools/e2e/src/kit/global-setup.ts',
  globalTeardown: '<rootDir>/tools/e2e/src/kit/global-teardown.ts',
};

module.exports = {
  testTimeout: 180_000,
  testSequencer: '<rootDir>/tools/build/sequencer.cjs',
  workerIdleMemoryLimit: '1GB',
  projects: [
    {
      ...common,
      displayName: 'unit',
      testMatch: ['**/*.spec.ts'],
      testPathIgnorePatterns: ['\\.(live|interop)\\.spec\\.ts$'],
    },
    { ...withServices, displayName: 'live', testMatch: ['**/*.live.spec.ts'] },
    // Other people's clients and engines: `npm run interop` installs and runs them.
    ...(process.env.TRIMODAL_TEST_INTEROP
      ? [{ ...withServices, displayName: 'interop', testMatch: ['**/*.interop.spec.ts'] }]
      : []),
  ],
};
