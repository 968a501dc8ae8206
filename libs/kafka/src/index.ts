export type { GroupMember } from './consuming/group-member';
export * from './kafka-client';
export * from './observer';
export type { Extent } from './offsets';
export * from './consuming/read-topic';
export * from './records';
export { KafkaUnavailableError } from './connection';
export * from './consuming/subscription';
export type { TopicSpec } from './topics';
