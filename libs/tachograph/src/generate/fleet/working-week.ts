// Five shifts of two legs each. The limits below keep a shift within 9 h of driving, 6 h of work in a row and a
// span of 13 h, and so a week within Regulation 561/2006 and Directive 2002/15/EC.
import { DAY, HOUR, MINUTE } from '../../time';
import type { Dice } from './dice';
import { LogBook } from './log-book';
import type { Road, Town } from './roads';
import type { Lorry, Offence, Person, Trip } from './trip';

const LONGEST_LEG_KM = 280;
const SPEED_KMH = [67, 78] as const;
const DAILY_REST = 11 * HOUR;
/** The days of each trip of a week. Between trips the driver sleeps at home, and otherwise in the vehicle. */
const WEEKS = [[5], [5], [2, 3], [3, 2], [4, 1], [1, 3, 1], [2, 2, 1], [1, 1, 1, 1, 1]];
/** Leaves less than nine hours of rest in the 24. */
const OVERLONG_SHIFT = 15 * HOUR + 40 * MINUTE;

export interface Assignment {
  driver: Person;
  lorry: Lorry;
  road: Road;
  monday: number;
  odometerKm: number;
  offence?: Offence;
}

interface Leg {
  goal: Town;
  km: number;
}

export function workingWeek({ monday, odometerKm, offence, ...crew }: Assignment, dice: Dice): Trip[] {
  const trips: Trip[] = [];
  const dayOfOffence = dice.between(0, 4);
  let [day, restedAt] = [0, monday];
  const nextStart = (): number => Math.max(monday + day * DAY + dice.between(300, 360) * MINUTE, restedAt);

  for (const days of dice.pick(WEEKS)) {
    const log = new LogBook(crew, nextStart(), odometerKm);
    const legs = roundTrip(crew.road, days, dice);
    for (let shift = 0; shift < days; shift++, day++) {
      if (shift > 0) log.spend('BREAK_REST', (nextStart() - log.now) / MINUTE);
      workShift(log, legs.slice(2 * shift, 2 * shift + 2), day === dayOfOffence ? offence : undefined, dice);
      restedAt = log.now + DAILY_REST + dice.between(5, 20) * MINUTE;
    }
    trips.push(log.trip);
    odometerKm = log.odometerKm;
  }

  if (offence === 'driving-without-card') {
    const yard = new LogBook({ ...crew, driver: undefined }, monday + 5 * DAY + 9 * HOUR, odometerKm);
    yard.confess(offence, yard.spend('DRIVE', dice.between(6, 12), 2));
    trips.push(yard.trip);
  }
  return trips;
}

/** As many legs out as the trip has days, and the same way back. */
function roundTrip(road: Road, days: number, dice: Dice): Leg[] {
  const stops = [road[0]];
  for (let here = road[0]; stops.length <= days; stops.push(here)) {
    const { alongKm } = here;
    const inReach = road.filter(
      (town) => town !== here && Math.abs(town.alongKm - alongKm) <= LONGEST_LEG_KM,
    );
    here = dice.pick(inReach.slice(-2));
  }
  const route = [...stops, ...stops.toReversed().slice(1)];
  return route.slice(1).map((goal, i) => ({ goal, km: Math.abs(goal.alongKm - route[i].alongKm) }));
}

function workShift(
  log: LogBook,
  [morning, afternoon]: Leg[],
  offence: Offence | undefined,
  dice: Dice,
): void {
  const start = log.now;
  const minutesFor = ({ km }: Leg): number => Math.ceil((km * 60) / dice.between(...SPEED_KMH));
  log.mark('shiftBegins');
  log.mark('load');
  log.spend('WORK', dice.between(10, 15));

  const drive = log.driveTo(morning.goal, offence === 'break' ? dice.between(285, 310) : minutesFor(morning));
  if (offence === 'break') log.confess(offence, drive);
  if (offence === 'overspeed')
    log.confess(offence, { from: drive.from + 9 * MINUTE, to: drive.from + 11 * MINUTE });
  log.spend('BREAK_REST', dice.between(46, 60));

  const [loading, closing] = [dice.between(15, 40), dice.between(10, 30)];
  const driving = minutesFor(afternoon);
  if (offence === 'daily-rest') {
    log.spend('AVAILABILITY', (start + OVERLONG_SHIFT - log.now) / MINUTE - loading - driving - closing);
    log.confess(offence, { from: start, to: start + DAY });
  } else if (dice.oneIn(3)) {
    log.spend('AVAILABILITY', dice.between(10, 40));
  }
  log.mark('unload');
  log.spend('WORK', loading);

  log.driveTo(afternoon.goal, driving);
  log.spend('WORK', closing);
  log.mark('shiftEnds');
}
