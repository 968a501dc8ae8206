import 'reflect-metadata';

export * from './access/caller';
export { Access } from './access/guard';
export * from './access/key-ring';
export { type BatchConsumer, OnBatch } from './consumers/on-batch';
export * from './definition';
export { Fails, Returns, schemaRef } from './docs/contract';
export { Readiness } from './health/readiness';
export { pageOf } from './http/paging';
export * from './run-service';
export { requestValidation } from './http/validation';
