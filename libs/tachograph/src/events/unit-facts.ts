import { CARD_SLOTS, type CardSlot } from '@trimodal/events';
import type { CardId } from '../format/records';
import { driverKeyOfCard, isFilledIn } from '../identity';
import { firstAfter, floorTo, MINUTE, secondsOf } from '../time';
import { endOfDay, type UnitDay, type UnitFile } from '../unit/unit';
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
  type Subject,
} from './facts';
import { type ActivitySpan, byStart, type Period, periodAt, spansOf } from './spans';

/** One of the unit's two slots: what it recorded, and whose cards were in it. */
interface Slot {
  spans: ActivitySpan[];
  /** Widened to whole minutes, because activities have no seconds. */
  drivers: (Period & Subject)[];
}

export function unitFacts(unit: UnitFile, vehicleKey: string): Fact[] {
  const days = [...new Map(unit.days.map((day) => [day.date, day])).values()];
  const uses = cardUses(unit);
  const slots = CARD_SLOTS.map((slot) => slotOf(slot, days, unit, uses));
  const incidents = [...unit.events, ...unit.faults, ...unit.overspeeds, ...unit.powerCuts];

  return about({ vehicleKey }, [
    ...slots.flatMap(activityFacts),
    ...uses,
    ...conditionFacts(unit, slots),
    ...incidents.flatMap((incident) => about(driverOf(incident), incidentFacts(incident))),
    ...unit.days.flatMap(evidence),
    ...days.flatMap((day) => odometerFacts(day, unit)),
  ]);
}

/** The drivers' card cycles, each once. A card that is still inserted is known to be so until the download. */
function cardUses({ days, downloadedAt = null, vin }: UnitFile): (Fact & Period)[] {
  const cycles = days.flatMap((day) => day.cardCycles);
  const distinct = new Map(cycles.map((cycle) => [`${cycle.slot} ${cycle.insertedAt}`, cycle]));
  return [...distinct.values()].flatMap((cycle) => {
    const driverKey = driverKeyOfCard(cycle.card);
    if (!driverKey) return [];
    return periodOf(cycle.insertedAt, cycle.withdrawnAt ?? downloadedAt).map((period) => ({
      ...period,
      eventDomain: 'VEHICLE_USAGE' as const,
      eventType: 'CARD_IN_VEHICLE',
      driverKey,
      cardSlot: cycle.slot,
      odometerKm: cycle.odometerAtInsertionKm ?? undefined,
      odometerAtEndKm: (cycle.withdrawnAt ? cycle.odometerAtWithdrawalKm : null) ?? undefined,
      attributes: isFilledIn(vin) ? { vin } : {},
    }));
  });
}

function slotOf(slot: CardSlot, days: UnitDay[], unit: UnitFile, uses: (Fact & Period)[]): Slot {
  const spans = days.flatMap((day) => {
    const changes = day.changes.filter((change) => change.slot === slot);
    return spansOf(changes, secondsOf(day.date), endOfDay(day, unit));
  });
  const drivers = uses
    .filter(({ cardSlot }) => cardSlot === slot)
    .sort(byStart)
    .map(({ from, to, driverKey }) => ({
      from: floorTo(from, MINUTE),
      to: floorTo(to + MINUTE - 1, MINUTE),
      driverKey,
    }));
  return { spans: spans.sort(byStart), drivers };
}

/** An empty co-driver's slot records a rest or availability that is nobody's, so it gives no events. */
function activityFacts({ spans, drivers }: Slot): Fact[] {
  const facts: Fact[] = [];
  for (const { change, ...span } of spans) {
    const { activity, slot, crew, cardInserted } = change;
    if (slot === 'CO_DRIVER' && !cardInserted) continue;
    // Two drivers may swap cards within a minute, which leaves no change, so a span is cut where the card changes.
    for (let from = span.from; from < span.to;) {
      const driver = cardInserted ? periodAt(drivers, from) : undefined;
      const next = cardInserted ? drivers[firstAfter(drivers, from, (cycle) => cycle.from)] : undefined;
      const to = Math.min(span.to, driver?.to ?? Infinity, next?.from ?? Infinity);
      facts.push({
        from,
        to,
        eventDomain: 'DRIVER_ACTIVITY',
        eventType: activity,
        driverKey: driver?.driverKey,
        cardSlot: slot,
        attributes: { crew, cardInserted },
      });
      from = to;
    }
  }
  return facts;
}

/** A condition applies to everybody aboard. */
function conditionFacts({ days }: UnitFile, slots: Slot[]): Fact[] {
  const marks = days.flatMap((day) => day.specificConditions);
  return conditionPeriods(marks, slots[0].spans).flatMap((period) => {
    const fact: Fact = { ...period, eventDomain: 'SPECIFIC_CONDITION' };
    const aboard = slots.flatMap(({ drivers }) => periodAt(drivers, period.from) ?? []);
    return aboard.length > 0 ? aboard.map(({ driverKey }) => ({ ...fact, driverKey })) : [fact];
  });
}

function driverOf({ driverCard }: { driverCard: CardId | null }): Subject {
  return { driverKey: driverKeyOfCard(driverCard) };
}

function evidence(day: UnitDay): Fact[] {
  return [
    ...day.places.flatMap((place) => about(driverOf({ driverCard: place.card }), placeFacts(place))),
    ...day.gnssPositions.flatMap((fix) => about(driverOf(fix), positionFacts(fix))),
    ...day.borderCrossings.flatMap((crossing) => about(driverOf(crossing), borderFacts(crossing))),
    ...day.loadOperations.flatMap((operation) => about(driverOf(operation), loadFacts(operation))),
  ];
}

/** The reading at the day's last recorded second. */
function odometerFacts(day: UnitDay, unit: UnitFile): Fact[] {
  if (day.odometerKm === null) return [];
  const from = endOfDay(day, unit) - 1;
  return [{ from, eventDomain: 'ODOMETER', eventType: 'ODOMETER', odometerKm: day.odometerKm }];
}
