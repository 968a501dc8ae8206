// The Kafka records of an outbox entry. The large ones are joined from JSON that is already written.
import { packedJson } from '@trimodal/ais';
import type { Config } from '@trimodal/config';
import type { NmeaRejectedRecord, SystemAlert, TrackLostAlert } from '@trimodal/events';
import type { OutgoingRecord } from '@trimodal/kafka';
import type { Reception } from '../reception/reception';
import type { Update } from '../reception/updates';
import { nineDigits } from '../tracks/identity';

type Topics = Config['topics'];

export interface Applied {
  reception: Reception;
  updates: Update[];
}

export type Output = Applied | { lost: TrackLostAlert[] };

const MESSAGE_HEADERS = { type: 'AIS_MESSAGE' };
const TRACK_HEADERS = { type: 'AIS_TRACK' };
const TRACK_KEY = ',"track":';
const MESSAGES_KEY = ',"messages":';

export function recordsOf(output: Output, topics: Topics): Iterable<OutgoingRecord> {
  if ('reception' in output) return receptionRecords(output, topics);
  return output.lost.map((alert) => jsonRecord(topics.systemAlerts.name, nineDigits(alert.mmsi), alert));
}

/** The track's JSON in an `AIS_TRACK` record, without the cost of parsing its messages. No JSON string can hold the keys. */
export function trackJsonIn(value: Buffer): string {
  return value.toString('utf8', value.indexOf(TRACK_KEY) + TRACK_KEY.length, value.indexOf(MESSAGES_KEY));
}

function* receptionRecords({ reception, updates }: Applied, topics: Topics): Generator<OutgoingRecord> {
  const { id, timestamp, lines, ignored, messages, rejections } = reception;
  // One key for all the alerts of an input partition keeps them in order.
  const alertKey = String(reception.partition);
  const alert = (value: SystemAlert): OutgoingRecord => jsonRecord(topics.systemAlerts.name, alertKey, value);

  const counts = { count: lines, decoded: messages.length, ignored, rejected: rejections.length };
  yield alert({ type: 'NMEA_RECEIVED', id: `${id}-received`, timestamp, ...counts });
  yield alert({
    type: 'TRACKS_CREATED',
    id: `${id}-created`,
    timestamp,
    count: updates.filter(({ state }) => state.track.version === 1).length,
  });
  for (const rejection of rejections) {
    const value: NmeaRejectedRecord = { type: 'NMEA_REJECTED', timestamp, ...rejection };
    yield jsonRecord(topics.nmeaRejected.name, rejection.source ?? undefined, value);
  }
  for (const update of updates) {
    const { mmsi } = update.state.track;
    const [topic, key] = [topics.aisMessages.name, nineDigits(mmsi)];
    yield { topic, key, value: messageRecord(update, timestamp), headers: MESSAGE_HEADERS };
    yield { topic, key, value: trackRecord(update, timestamp), headers: TRACK_HEADERS };
    yield alert({
      type: 'AIS_MESSAGE_PROCESSED',
      id: `${update.id}-processed`,
      timestamp,
      mmsi,
      messageType: update.messageType,
    });
    if (update.distress) yield alert(distressAlert(update, timestamp));
  }
}

function jsonRecord(topic: string, key: string | undefined, value: { type: string }): OutgoingRecord {
  return { topic, key, value: JSON.stringify(value), headers: { type: value.type } };
}

function messageRecord({ id, messageJson }: Update, timestamp: string): string {
  return `{"type":"AIS_MESSAGE","id":"${id}-message","timestamp":"${timestamp}","message":${messageJson}}`;
}

function trackRecord({ id, state, trackJson, recent }: Update, timestamp: string): string {
  const { version } = state.track;
  const messages = recent.map(([, , packed]) => packedJson(packed)).join(',');
  return (
    `{"type":"AIS_TRACK","id":"${id}-track","timestamp":"${timestamp}","created":${version === 1},"version":${version}` +
    `${TRACK_KEY}${trackJson}${MESSAGES_KEY}[${messages}],"messageCount":${version}}`
  );
}

function distressAlert({ id, receivedAt, state, distress }: Update, timestamp: string): SystemAlert {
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
    receivedAt,
  };
}
