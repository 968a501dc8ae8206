export { JsonLinesWriter, messageJson } from './codec/json-writer';
export { type PackedMessage, unpackMessage } from './codec/packed';
export {
  AisDecoder,
  type Decoded,
  type DecoderState,
  type NmeaRecord,
  type Rejection,
  type RejectionReason,
} from './decoder';
export type * from './messages.generated';
