// What tests, benchmarks and the fault campaign use to work with real Kafka, PostgreSQL and S3.
export * from './proxy';
export * from './running-app';
export * from './sandbox';
