// The Kafka records of an outbox entry. The large ones are joined from JSON that is already written.
import { packedJson } from '@trimodal/ais';
import type { Config } from '@trimodal/config';
import type { NmeaRejectedRecord, SystemAlert, TrackLostAlert } from '@trimodal/events';
import type { OutgoingRecord } from '@trimodal/kafka';
import type { Reception } from '../reception/reception';
import { type StoredTrack, type Update, updatesOf } from '../reception/updates';
import { nineDigits } from '../tracks/identity';

type Topics = Config['topics'];

export type Content = { reception: Reception } | { lost: TrackLostAlert[] };

export interface Entry {
  content: Content;
  tracksBefore: StoredTrack[];
}

const TRACK_KEY = ',"track":';
const MESSAGES_KEY = ',"messages":';

export function recordsOf({ content, tracksBefore }: Entry, topics: Topics): Iterable<OutgoingRecord> {
  if ('reception' in content) return receptionRecords(content.reception, tracksBefore, topics);
  return content.lost.map((alert) => jsonRecord(topics.systemAlerts.name, nineDigits(alert.mmsi), alert));
}

/** The track's JSON in an `AIS_TRACK` record, without the cost of parsing its messages. No JSON string can hold the keys. */
export function trackJsonIn(value: Buffer): string {
  return value.toString('utf8', value.indexOf(TRACK_KEY) + TRACK_KEY.length, value.indexOf(MESSAGES_KEY));
}

function* receptionRecords(
  reception: Reception,
  tracksBefore: StoredTrack[],
  topics: Topics,
): Generator<OutgoingRecord> {
  const { id, timestamp, lines, ignored, senders, messages, rejections } = reception;
  // One key for all the alerts of an input partition keeps them in order.
  const alertKey = String(reception.partition);
  const alert = (value: SystemAlert): OutgoingRecord => jsonRecord(topics.systemAlerts.name, alertKey, value);

  const counts = { count: lines, decoded: messages.length, ignored, rejected: rejections.length };
  yield alert({ type: 'NMEA_RECEIVED', id: `${id}-received`, timestamp, ...counts });
  yield alert({
    type: 'TRACKS_CREATED',
    id: `${id}-created`,
    timestamp,
    count: senders - tracksBefore.length,
  });
  for (const rejection of rejections) {
    const value: NmeaRejectedRecord = { type: 'NMEA_REJECTED', timestamp, ...rejection };
    yield jsonRecord(topics.nmeaRejected.name, rejection.source ?? undefined, value);
  }
  for (const update of updatesOf(reception, tracksBefore)) {
    const { mmsi, messageType } = update.message;
    yield* messageAndTrack(topics.aisMessages.name, update, timestamp);
    yield alert({
      type: 'AIS_MESSAGE_PROCESSED',
      id: `${update.id}-processed`,
      timestamp,
      mmsi,
      messageType,
    });
    if (update.distress) yield alert(distressAlert(update, timestamp));
  }
}

function jsonRecord(topic: string, key: string | undefined, value: { type: string }): OutgoingRecord {
  return { topic, key, value: JSON.stringify(value), headers: { type: value.type } };
}

function messageAndTrack(
  topic: string,
  { id, json, state, recent }: Update,
  timestamp: string,
): OutgoingRecord[] {
  const { mmsi, version } = state.track;
  const key = nineDigits(mmsi);
  const record = (type: string, idSuffix: string, fields: string): OutgoingRecord => {
    const value = `{"type":"${type}","id":"${id}-${idSuffix}","timestamp":"${timestamp}",${fields}}`;
    return { topic, key, value: Buffer.from(value), headers: { type } };
  };
  const messages = recent.map(([, , packed]) => packedJson(packed)).join(',');
  return [
    record('AIS_MESSAGE', 'message', `"message":${json}`),
    record(
      'AIS_TRACK',
      'track',
      `"created":${version === 1},"version":${version}${TRACK_KEY}${JSON.stringify(state.track)}` +
        `${MESSAGES_KEY}[${messages}],"messageCount":${version}`,
    ),
  ];
}

function distressAlert({ id, message, state, distress }: Update, timestamp: string): SystemAlert {
  const { mmsi, kind, latitude, longitude } = state.track;
  return {
    type: 'DISTRESS',
    id: `${id}-distress`,
    timestamp,
    mmsi,
    kind,
    test: distress === 'test',
    latitude,
    longitude,
    receivedAt: message.receivedAt!,
  };
}
