export type { GroupMember } from './group-member';
export * from './kafka-client';
export * from './observer';
export type { Extent } from './offsets';
export * from './read-topic';
export * from './records';
export { KafkaUnavailableError } from './connection';
export * from './subscription';
export type { TopicSpec } from './topics';
