import { encodeMessage, generateTraffic } from '@trimodal/ais/generate';
import type {
  AisMessageRecord,
  AisTrackRecord,
  NmeaRejectedRecord,
  SystemAlert,
  Track,
} from '@trimodal/events';
import { drained } from '../sea/hub';
import type { Outcome } from './ledger';
import { attempt, INPUTS, isPoison, type Mode, POISON, TopicTail } from './traffic';

const SHIPS = 12;
const RECEIVERS = 5;
const START_MS = Date.parse('2026-05-04T23:59:00Z');
const POISON_LINES = [
  '!AIVDM,1,1,,A,13@nu`@P1j0gH>PP8AT3JBip0000,0*00',
  '!AIVDM,1,1,,A,\0\0\0',
  'x'.repeat(900_000),
];

/** No two messages of a round have the same ship and time. */
function idOf({ mmsi, receivedAt }: { mmsi: number; receivedAt?: string | null }): string {
  return `${mmsi} ${receivedAt}`;
}

/** Ships heard by several receivers, whose messages must reach the tracks, the history and both output topics. */
export const sea: Mode = {
  apps: ['ais-track-handler'],

  async begin(hub, { round, seed }) {
    const { box } = hub;
    const { nmea, nmeaRejected, aisMessages, systemAlerts } = box.config.topics;
    const [input, rejected, output, alerts] = await Promise.all(
      [nmea, nmeaRejected, aisMessages, systemAlerts].map((topic) => TopicTail.mark(hub, topic)),
    );
    const firstMmsi = 219_100_000 + round * 100;
    const ships: number[] = [];
    const idsByText = new Map<string, string>();

    const transmissions = generateTraffic({ ships: SHIPS, startMs: START_MS, seed });
    const inputs = Array.from({ length: INPUTS }, (_, index) => {
      const { atMs, message: draft } = transmissions.next().value;
      if (!ships.includes(draft.mmsi)) ships.push(draft.mmsi);
      const receivedAt = new Date(atMs - (atMs % 1000) + index).toISOString();
      const message = { ...draft, mmsi: firstMmsi + ships.indexOf(draft.mmsi), receivedAt };
      const body = encodeMessage(message).join('\n');
      idsByText.set(body, idOf(message));
      const request = { method: 'POST', headers: { 'content-type': 'text/plain' }, body };
      const path = `/api/ais/nmea?source=receiver-${index % RECEIVERS}`;
      const send = (): Promise<Outcome> =>
        attempt(hub, 'ais-track-handler', async (app) => (await app.fetch(path, request)).ok);
      return { id: idOf(message), send };
    });
    const track = (ship: number): Promise<Track> =>
      hub.pick('ais-track-handler')!.json(`/api/ais/tracks/${firstMmsi + ship}`);

    return {
      inputs,

      poison: () => box.kafka.send(POISON_LINES.map((value) => ({ topic: nmea.name, key: POISON, value }))),

      drain: () => drained(box),

      async check(audit) {
        const records = await input.read();
        const heard = records
          .filter((record) => !isPoison(record))
          .map(({ value }) => idsByText.get(String(value)) ?? String(value));
        audit.arrived('NMEA_TOPIC', [...idsByText.values()], heard);

        const history = await box.sql<{ mmsi: number; version: number; at: Date }>(
          'SELECT mmsi, version, received_at AS at FROM sea.messages WHERE mmsi >= $1',
          [firstMmsi],
        );
        audit.exactly(
          'sea.messages',
          heard,
          history.map(({ mmsi, at }) => idOf({ mmsi, receivedAt: at.toISOString() })),
        );

        // A redelivery must repeat a record exactly, so each text stands for one record.
        const distinct = async <Value>(tail: TopicTail): Promise<Value[]> => {
          const texts = (await tail.read()).map(({ value }) => String(value));
          audit.repeats += texts.length - new Set(texts).size;
          return [...new Set(texts)].map((text) => JSON.parse(text) as Value);
        };
        const published = await distinct<AisMessageRecord | AisTrackRecord>(output);
        const versionOf = ({ mmsi, version }: { mmsi: number; version: number }): string =>
          `${mmsi} v${version}`;
        audit.exactly(
          'AIS_MESSAGE',
          heard,
          published.flatMap((record) => (record.type === 'AIS_MESSAGE' ? idOf(record.message) : [])),
        );
        audit.exactly(
          'AIS_TRACK',
          history.map(versionOf),
          published.flatMap((record) => (record.type === 'AIS_TRACK' ? versionOf(record.track) : [])),
        );
        audit.exactly(
          'AIS_MESSAGE_PROCESSED',
          history.map(({ mmsi }) => String(mmsi)),
          (await distinct<SystemAlert>(alerts)).flatMap((alert) =>
            alert.type === 'AIS_MESSAGE_PROCESSED' ? String(alert.mmsi) : [],
          ),
        );
        audit.exactly(
          'NMEA_REJECTED_TOPIC',
          records.filter(isPoison).map(({ value }) => String(value).slice(0, 14)),
          (await distinct<NmeaRejectedRecord>(rejected)).map(({ line }) => line.slice(0, 14)),
        );
      },

      async finalState() {
        const tracks = await Promise.all(ships.map((_mmsi, ship) => track(ship)));
        // A caller's retry is one more message, and so one more version.
        return tracks.map(({ mmsi, version, ...rest }) =>
          JSON.stringify([mmsi - firstMmsi, Object.entries(rest).sort()]),
        );
      },
    };
  },
};
