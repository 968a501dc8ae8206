// What any test may use. `@trimodal/testing/live` adds what needs Kafka, PostgreSQL or S3.
export * from './eventually';
export * from './programs';
export * from './shared-data';
export * from './temp-dir';

/** For `fc.assert`: property tests are seeded, so a failure repeats. */
export const SEEDED = { seed: 20_260_504, numRuns: 200 };
