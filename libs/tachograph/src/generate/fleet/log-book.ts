import type { ActivityType } from '@trimodal/events';
import type { Period } from '../../events/spans';
import { HOUR, MINUTE } from '../../time';
import type { Road, Town } from './roads';
import type { Lorry, Mark, Offence, Person, Trip } from './trip';

/** A unit notes its position after every three hours of driving. */
const POSITION_EVERY = 3 * HOUR;

/** Writes down one trip, activity by activity. */
export class LogBook {
  readonly trip: Trip;
  private alongKm = 0;
  private drivenSincePosition = 0;

  constructor(
    crew: { driver?: Person; lorry: Lorry; road: Road },
    from: number,
    public odometerKm: number,
  ) {
    this.trip = { ...crew, from, to: from, stints: [], marks: [], offences: [] };
  }

  get now(): number {
    return this.trip.to;
  }

  spend(activity: ActivityType, minutes: number, km = 0, alongKm = this.alongKm): Period {
    const period = { from: this.now, to: this.now + minutes * MINUTE };
    const start = { alongKm: this.alongKm, odometerKm: this.odometerKm };
    const end = { alongKm, odometerKm: this.odometerKm + km };
    this.trip.stints.push({ ...period, activity, start, end });
    this.trip.to = period.to;
    this.alongKm = end.alongKm;
    this.odometerKm = end.odometerKm;
    return period;
  }

  driveTo({ alongKm }: Town, minutes: number): Period {
    const origin = this.alongKm;
    const drive = this.spend('DRIVE', minutes, Math.abs(alongKm - origin), alongKm);
    this.markBorders(origin, alongKm, drive);
    this.drivenSincePosition += minutes * MINUTE;
    while (this.drivenSincePosition >= POSITION_EVERY) {
      this.drivenSincePosition -= POSITION_EVERY;
      this.trip.marks.push({ kind: 'position', at: drive.to - this.drivenSincePosition });
    }
    return drive;
  }

  mark(kind: Exclude<Mark['kind'], 'border'>): void {
    this.trip.marks.push({ kind, at: this.now });
  }

  confess(offence: Offence, period: Period): void {
    this.trip.offences.push({ ...period, offence });
  }

  private markBorders(originKm: number, goalKm: number, { from, to }: Period): void {
    const { road, marks } = this.trip;
    road.forEach(({ country, alongKm }, i) => {
      const before = road[Math.max(i - 1, 0)].country;
      const wasBeyond = originKm >= alongKm;
      if (before === country || wasBeyond === goalKm >= alongKm) return;
      const at = Math.round(from + ((to - from) * (alongKm - originKm)) / (goalKm - originKm));
      const [left, entered] = wasBeyond ? [country, before] : [before, country];
      marks.push({ kind: 'border', at, left, entered });
    });
  }
}
