export {
  packedJson,
  packedJsonList,
  type PackedMessage,
  packedReceivedAt,
  unpackMessage,
} from './codec/packed';
export { AisDecoder, AisJsonDecoder, type Decoded, type DecodedJson } from './decoder';
export type * from './messages.generated';
export type { DecoderState, NmeaRecord, Outcome, Rejection, RejectionReason } from './nmea/stream';
