import { HOUR_MS } from '@trimodal/processing/time';
import type { TrainStatus } from '@trimodal/schemas/train-info.generated';

/** A number is used again each day, and even a night train calls somewhere within this time. */
const LONGEST_GAP_MS = 6 * HOUR_MS;

/** A call at a station: an arrival, a departure or both. */
export type Stop = TrainStatus[];

/** The stops of the run that includes the time `at`, or else of the latest run, in the order of travel. */
export function stopsOfRun(latestFirst: TrainStatus[], at?: string): Stop[] {
  const runs = splitWhere(inTravelOrder(latestFirst), (a, b) => timeOf(b) - timeOf(a) > LONGEST_GAP_MS);
  const run = runs.find((each) => timeOf(each.at(-1)!) >= Date.parse(at ?? '')) ?? runs.at(-1) ?? [];
  return splitWhere(run, (a, b) => !isOneCall(a, b));
}

/** Times often come in whole minutes, and of equal ones a departure may have been notified before its arrival. */
function inTravelOrder(latestFirst: TrainStatus[]): TrainStatus[] {
  const movements = latestFirst.toReversed();
  movements.forEach((movement, index) => {
    const next = movements[index + 1];
    if (next && timeOf(next) === timeOf(movement) && isOneCall(next, movement))
      movements.splice(index, 2, next, movement);
  });
  return movements;
}

function isOneCall(first: TrainStatus, second: TrainStatus): boolean {
  return (
    first.stationCode === second.stationCode && first.status === 'ARRIVED' && second.status === 'DEPARTED'
  );
}

function timeOf({ actualTime }: TrainStatus): number {
  return Date.parse(actualTime);
}

function splitWhere<T>(items: T[], isBreak: (before: T, after: T) => boolean): T[][] {
  const groups: T[][] = [];
  items.forEach((item, index) => {
    if (index === 0 || isBreak(items[index - 1], item)) groups.push([]);
    groups.at(-1)!.push(item);
  });
  return groups;
}
