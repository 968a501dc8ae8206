import { applicationsOf, type CardApplication, type CardFile, lastChangeAt } from '../card/card';
import type { Position } from '../format/records';
import { isFilledIn, keyOfVehicle } from '../identity';
import { DAY, floorTo, MINUTE, secondsOf } from '../time';
import { conditionPeriods } from './conditions';
import {
  about,
  borderFacts,
  type Fact,
  incidentFacts,
  loadFacts,
  periodOf,
  placeFacts,
  positionFacts,
} from './facts';
import { type ActivitySpan, byStart, type Period, periodAt, spansOf } from './spans';

export function cardFacts(card: CardFile, driverKey: string): Fact[] {
  const applications = applicationsOf(card);
  const spans = activitySpans(applications);
  const knownUntil = lastChangeAt(card);
  const uses = applications.flatMap(({ vehicles }) => vehicles.flatMap((use) => vehicleUse(use, knownUntil)));
  // Activities have only minutes, so a use counts from the start of its first.
  const vehicles = uses
    .map(({ from, to, vehicleKey }) => ({ from: floorTo(from, MINUTE), to: to + 1, vehicleKey }))
    .sort(byStart);
  const inVehicle = (fact: Fact): Fact => ({
    ...fact,
    vehicleKey: periodAt(vehicles, fact.from)?.vehicleKey,
  });

  const activities = spans.filter(isKnown).map(activityFact);
  const marks = applications.flatMap(({ specificConditions }) => specificConditions);
  const conditions = conditionPeriods(marks, spans).map((period): Fact => ({
    ...period,
    eventDomain: 'SPECIFIC_CONDITION',
  }));
  const incidents = applications
    .flatMap(({ events, faults }) => [...events, ...faults])
    .flatMap((incident) => about({ vehicleKey: keyOfVehicle(incident) }, incidentFacts(incident)));

  return about({ driverKey }, [
    ...activities.map((fact) => (fact.attributes?.manualEntry ? fact : inVehicle(fact))),
    ...uses,
    ...conditions.map(inVehicle),
    ...incidents,
    ...applications.flatMap(evidence).map(inVehicle),
  ]);
}

/** With the card out, the stored activity is only what was selected at withdrawal, unless entered by hand. */
function isKnown({ change }: ActivitySpan): boolean {
  return change.cardInserted || change.crew;
}

function activityFact({ from, to, change }: ActivitySpan): Fact {
  return {
    from,
    to,
    eventDomain: 'DRIVER_ACTIVITY',
    eventType: change.activity,
    cardSlot: change.slot,
    attributes: { crew: change.cardInserted && change.crew, manualEntry: !change.cardInserted },
  };
}

/** Each date once, from the application that knows more of it. The very last activity is left open. */
function activitySpans(applications: CardApplication[]): ActivitySpan[] {
  const byDate = new Map<string, ActivitySpan[]>();
  for (const { days } of applications) {
    for (const day of days) {
      const midnight = secondsOf(day.date);
      const spans = spansOf(day.changes, midnight, midnight + DAY);
      const open = day === days.at(-1) ? spans.at(-1) : undefined;
      if (open) open.to = Infinity;
      const rival = byDate.get(day.date);
      if (!rival || knowledgeIn(spans) > knowledgeIn(rival)) byDate.set(day.date, spans);
    }
  }
  const spans = [...byDate.values()].flat().sort(byStart);
  return spans.filter((span) => span.to !== Infinity || span === spans.at(-1));
}

/** One recorded minute outweighs a day entered by hand, as one is in a second-generation unit after an older one. */
function knowledgeIn(spans: ActivitySpan[]): number {
  return spans
    .filter((span) => isKnown(span) && span.to !== Infinity)
    .reduce((sum, { from, to, change }) => sum + (to - from) * (change.cardInserted ? DAY : 1), 0);
}

/** A record covers one day at most. That of a card still inserted has no end, and holds as far as the card knows. */
function vehicleUse(use: CardApplication['vehicles'][number], knownUntil: string | null): (Fact & Period)[] {
  return periodOf(use.firstUse, use.lastUse ?? knownUntil).map(({ from, to }) => ({
    from,
    to: use.lastUse ? to : Math.min(to, floorTo(from, DAY) + DAY - 1),
    eventDomain: 'VEHICLE_USAGE',
    eventType: 'CARD_IN_VEHICLE',
    vehicleKey: keyOfVehicle(use),
    odometerKm: use.odometerBeginKm ?? undefined,
    odometerAtEndKm: use.odometerEndKm ?? undefined,
    attributes: isFilledIn(use.vin) ? { vin: use.vin } : {},
  }));
}

function evidence(application: CardApplication): Fact[] {
  return [
    ...authenticate(application.places, application.placeAuthentications).flatMap(placeFacts),
    ...authenticate(application.gnssPositions, application.gnssAuthentications).flatMap(positionFacts),
    ...application.borderCrossings.flatMap(borderFacts),
    ...application.loadOperations.flatMap(loadFacts),
  ];
}

/** A card keeps whether a position was authenticated in a file of its own, matched by time. */
function authenticate<T extends { time: string | null; position?: Position }>(
  entries: T[],
  statuses: CardApplication['placeAuthentications'],
): T[] {
  const byTime = new Map(statuses.map(({ time, authenticated }) => [time, authenticated]));
  return entries.map((entry) => ({
    ...entry,
    position: entry.position && { ...entry.position, authenticated: byTime.get(entry.time) },
  }));
}
