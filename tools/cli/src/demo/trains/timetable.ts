import { createHash } from 'node:crypto';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '@trimodal/processing/time';
import type { Notification } from '../../rail/read-notifications';
import { iso, isWithin, type Period, ticksIn } from '../stream';
import { type Line, LINES, STATIONS } from './network';

/** Above the longest journey with the worst delay. */
const LONGEST_JOURNEY_MS = 5 * HOUR_MS;
const INCIDENTS_PER_HOUR = 0.7;
const WORST_INCIDENT_MINUTES = 25;
/** The timetable's slack, which lets a late train catch up. */
const RECOVERY_SHARE = 0.1;

type Report = Omit<Notification, 'row'>;

/** What the trains report in a period, in order of time. */
export function movementsIn(period: Period): Notification[] {
  const started = { fromMs: period.fromMs - LONGEST_JOURNEY_MS, toMs: period.toMs };
  return LINES.flatMap((line) =>
    ticksIn(started, line.everyMinutes * MINUTE_MS, line.firstMinute * MINUTE_MS).flatMap((startMs) => [
      ...journey(line, startMs, 0),
      ...journey(line, startMs, 1),
    ]),
  )
    .filter(({ movement }) => isWithin(Date.parse(movement.actualTime), period))
    .sort((a, b) => Date.parse(a.movement.actualTime) - Date.parse(b.movement.actualTime))
    .map((report, index) => ({ ...report, row: index + 1 }));
}

function journey(line: Line, startMs: number, inward: 0 | 1): Report[] {
  const ofDay = Math.floor((startMs % DAY_MS) / (line.everyMinutes * MINUTE_MS));
  const trainNumber = `${line.category} ${line.firstNumber + 2 * ofDay + inward}`;
  const stops = inward ? line.stops.toReversed() : line.stops;
  const chance = chanceOf(`${trainNumber} ${startMs}`);
  const reports: Report[] = [];
  let [scheduledMs, delayMs] = [startMs, 0];

  stops.forEach(([stationCode, , platform], index) => {
    const report = (operation: Report['operation']): void => {
      const movement = {
        trainNumber,
        stationCode,
        stationName: STATIONS[stationCode],
        scheduledTime: iso(scheduledMs),
        actualTime: iso(scheduledMs + 1000 * Math.round(delayMs / 1000)),
        platform: String(platform + inward),
        // The same report then has the same confirmation, should a crash make the demo send it again.
        messageId: 'demo',
      };
      reports.push({ operation, movement });
    };

    if (index > 0) {
      const runMs = stops[index - inward][1] * MINUTE_MS;
      const hasIncident = chance() < (INCIDENTS_PER_HOUR * runMs) / HOUR_MS;
      const lostMs = hasIncident ? (2 + chance() ** 3 * WORST_INCIDENT_MINUTES) * MINUTE_MS : 0;
      scheduledMs += runMs;
      delayMs += lostMs - chance() * RECOVERY_SHARE * runMs;
      report('NotifyArrival');
      scheduledMs += line.dwellMinutes * MINUTE_MS;
    }
    if (index < stops.length - 1) {
      // No train leaves early, and the doors take a moment.
      delayMs = Math.max(delayMs, 0) + chance() ** 2 * MINUTE_MS;
      report('NotifyDeparture');
    }
  });
  return reports;
}

/** Up to 32 numbers from 0 to 1, always the same for one text. */
function chanceOf(text: string): () => number {
  const bytes = createHash('sha512').update(text).digest();
  let drawn = 0;
  return () => bytes.readUInt16BE(2 * drawn++) / 2 ** 16;
}
