import type {
  CanonicalEvent,
  EventAttributes,
  EventDomain,
  Lifecycle,
  SourceFamily,
  SourceKind,
} from '@trimodal/events';
import { lastRecordAt } from '../card/card';
import type { TachographFile } from '../decode';
import { holderKeyOf, vehicleOf } from '../identity';
import { isoTime, MINUTE, secondsOf } from '../time';
import { recordedUntil } from '../unit/unit';
import { cardFacts } from './card-facts';
import type { Fact } from './facts';
import { unitFacts } from './unit-facts';

/** The end of an extraction code, which begins with `CARD_` or `VU_`. */
const EXTRACTIONS: Partial<Record<EventDomain, string>> = {
  DRIVER_ACTIVITY: 'ACTIVITY',
  TACHOGRAPH_EVENT: 'EVENT',
};

interface Download {
  sourceKind: SourceKind;
  codePrefix: string;
  /** The card, with its renewal index, or the vehicle: what did the recording. */
  recorder: string;
  lastRecordAt: string | null;
  facts: Fact[];
}

/**
 * The file's records as canonical events, in time order. An event's `sourceRowId` comes from its record alone,
 * so overlapping downloads give the same events; that of the later download has the higher `revision`.
 */
export function toEvents(
  file: TachographFile,
  sourceFamily: SourceFamily = 'TACHOGRAPH_FILE_SESSION',
): CanonicalEvent[] {
  const download = downloadOf(file);
  const { sourceKind, codePrefix, lastRecordAt } = download;
  const revision = lastRecordAt ? Math.floor(secondsOf(lastRecordAt) / MINUTE) : 0;
  const timed: { seconds: number; event: CanonicalEvent }[] = [];

  for (const [sourceRowId, fact] of distinctFacts(download)) {
    const { from, to, eventDomain } = fact;
    const extractionCode = `${codePrefix}_${EXTRACTIONS[eventDomain] ?? eventDomain}`;
    const attributes: EventAttributes = {
      downloadLastRecordAt: lastRecordAt ?? undefined,
      ...fact.attributes,
    };
    if (to === Infinity) attributes.open = true;

    const add = (lifecycle: Lifecycle, seconds: number, odometerKm: number | undefined): void => {
      const event: CanonicalEvent = {
        provider: 'TACHOGRAPH',
        sourceFamily,
        sourceKind,
        extractionCode,
        sourceRowId,
        revision,
        eventDomain,
        eventType: fact.eventType,
        lifecycle,
        occurredAt: isoTime(seconds),
        driverKey: fact.driverKey,
        vehicleKey: fact.vehicleKey,
        cardSlot: fact.cardSlot,
        latitude: fact.latitude,
        longitude: fact.longitude,
        odometerKm,
        country: fact.country,
        attributes,
      };
      timed.push({ seconds, event });
    };
    add(to === undefined ? 'SNAPSHOT' : 'START', from, fact.odometerKm);
    if (to !== undefined && to !== Infinity) add('END', to, fact.odometerAtEndKm);
  }
  return timed.sort((a, b) => a.seconds - b.seconds).map(({ event }) => event);
}

function downloadOf(file: TachographFile): Download {
  if (file.kind === 'card') {
    const driverKey = holderKeyOf(file);
    return {
      sourceKind: 'DRIVER_CARD',
      codePrefix: 'CARD',
      recorder: `${file.issuingNation}:${file.cardNumber}`,
      lastRecordAt: lastRecordAt(file),
      facts: driverKey ? cardFacts(file, driverKey) : [],
    };
  }
  const { vehicleKey } = vehicleOf(file);
  return {
    sourceKind: 'VEHICLE_UNIT',
    codePrefix: 'VU',
    recorder: vehicleKey,
    lastRecordAt: recordedUntil(file) ?? file.downloadedAt ?? null,
    facts: unitFacts(file, vehicleKey),
  };
}

/** A card's two applications hold the same records, and a unit stores one event for several purposes. */
function distinctFacts({ recorder, sourceKind, facts }: Download): Map<string, Fact> {
  const distinct = new Map<string, Fact>();
  for (const fact of facts) {
    const whose = sourceKind === 'VEHICLE_UNIT' ? (fact.cardSlot ?? fact.driverKey) : undefined;
    const id = [recorder, fact.from, fact.eventType, fact.variant, whose].filter(
      (part) => part !== undefined,
    );
    const sourceRowId = id.join('/');
    if (!distinct.has(sourceRowId)) distinct.set(sourceRowId, fact);
  }
  return distinct;
}
