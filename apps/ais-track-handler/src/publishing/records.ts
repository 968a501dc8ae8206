// The Kafka records of an outbox entry. The large ones are joined from JSON that is already written.
import { packedJsonList } from '@trimodal/ais';
import type { Config } from '@trimodal/config';
import type { NmeaRejectedRecord, SystemAlert, TrackLostAlert } from '@trimodal/events';
import type { OutgoingRecord } from '@trimodal/kafka';
import { type Applied, type Update, withRecent } from '../reception/updates';
import { nineDigits } from '../tracks/identity';
import { packedIn, type Recent } from '../tracks/recent';
import type { Arena } from './arena';

type Topics = Config['topics'];

export type Output = Applied | { lost: TrackLostAlert[] };

const MESSAGE_HEADERS = { type: 'AIS_MESSAGE' };
const TRACK_HEADERS = { type: 'AIS_TRACK' };
const TRACK_KEY = ',"track":';
const MESSAGES_KEY = ',"messages":';

export function recordsOf(output: Output, topics: Topics, join: Arena['join']): Iterable<OutgoingRecord> {
  if ('reception' in output) return receptionRecords(output, topics, join);
  return output.lost.map((alert) => jsonRecord(topics.systemAlerts.name, nineDigits(alert.mmsi), alert));
}

/** The track's JSON in an `AIS_TRACK` record, without the cost of parsing its messages. No JSON string can hold the keys. */
export function trackJsonIn(value: Buffer): string {
  return value.toString('utf8', value.indexOf(TRACK_KEY) + TRACK_KEY.length, value.indexOf(MESSAGES_KEY));
}

function* receptionRecords(applied: Applied, topics: Topics, join: Arena['join']): Generator<OutgoingRecord> {
  const { reception, updates } = applied;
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
    count: updates.filter(({ version }) => version === 1).length,
  });
  for (const rejection of rejections) {
    const value: NmeaRejectedRecord = { type: 'NMEA_REJECTED', timestamp, ...rejection };
    yield jsonRecord(topics.nmeaRejected.name, rejection.source ?? undefined, value);
  }
  for (const [update, recent] of withRecent(applied)) {
    const { mmsi, distress } = update;
    const [topic, key] = [topics.aisMessages.name, nineDigits(mmsi)];
    yield { topic, key, value: join(messageRecord(update, timestamp)), headers: MESSAGE_HEADERS };
    yield {
      topic,
      key,
      value: join(...trackRecord(update, recent, timestamp)),
      headers: TRACK_HEADERS,
    };
    yield alert({
      type: 'AIS_MESSAGE_PROCESSED',
      id: `${update.id}-processed`,
      timestamp,
      mmsi,
      messageType: update.messageType,
    });
    if (distress) yield alert({ type: 'DISTRESS', id: `${update.id}-distress`, timestamp, ...distress });
  }
}

function jsonRecord(topic: string, key: string | undefined, value: { type: string }): OutgoingRecord {
  return { topic, key, value: JSON.stringify(value), headers: { type: value.type } };
}

function messageRecord({ id, messageJson }: Update, timestamp: string): string {
  return `{"type":"AIS_MESSAGE","id":"${id}-message","timestamp":"${timestamp}","message":${messageJson}}`;
}

function trackRecord(
  { id, version, trackJson }: Update,
  recent: Recent[],
  timestamp: string,
): (string | Buffer)[] {
  const head =
    `{"type":"AIS_TRACK","id":"${id}-track","timestamp":"${timestamp}","created":${version === 1},"version":${version}` +
    `${TRACK_KEY}${trackJson}${MESSAGES_KEY}[`;
  const tail = `],"messageCount":${version}}`;
  return [head, packedJsonList(recent.map(packedIn)), tail];
}
