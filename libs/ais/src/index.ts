export { packedJson, type PackedMessage, unpackMessage } from './codec/packed';
export { AisDecoder, AisJsonDecoder, type Decoded, type DecodedJson } from './decoder';
export type * from './messages.generated';
export type { DecoderState, NmeaRecord, Outcome, Rejection, RejectionReason } from './nmea/stream';
