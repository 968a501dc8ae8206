import { type Lifecycle, type RuntimeEvent, SOURCE_KINDS } from '@trimodal/events';

/** At one instant, what was going on ends before the next thing starts. */
const LIFECYCLE_ORDER: Record<Lifecycle, number> = { END: 0, SNAPSHOT: 1, START: 2 };

/** In time order and each once, so that neither the order nor the repetition of input changes a result. */
export function orderEvents(events: readonly RuntimeEvent[]): RuntimeEvent[] {
  return latestVersions(events).sort(compareEvents);
}

function latestVersions(events: readonly RuntimeEvent[]): RuntimeEvent[] {
  const kept: RuntimeEvent[] = [];
  // Sources may number their rows alike, but few events of one driver or vehicle share a row id.
  // Those that do form a chain of places in `kept`, from the last one back.
  const lastPlacesBySubject = new Map<string | undefined, Map<string, number>>();
  const placeBefore = new Int32Array(events.length);
  for (const event of events) {
    const subject = event.driverKey ?? event.vehicleKey;
    let lastPlaces = lastPlacesBySubject.get(subject);
    if (!lastPlaces) lastPlacesBySubject.set(subject, (lastPlaces = new Map<string, number>()));
    const last = lastPlaces.get(event.sourceRowId) ?? -1;

    let place = last;
    while (place >= 0 && !isSameRowEvent(kept[place], event)) place = placeBefore[place];
    if (place < 0) {
      placeBefore[kept.length] = last;
      lastPlaces.set(event.sourceRowId, kept.push(event) - 1);
    } else if (compareVersions(event, kept[place]) > 0) {
      kept[place] = event;
    }
  }
  return kept;
}

function isSameRowEvent(a: RuntimeEvent, b: RuntimeEvent): boolean {
  return (
    a.lifecycle === b.lifecycle &&
    a.extractionCode === b.extractionCode &&
    a.sourceKind === b.sourceKind &&
    a.sourceFamily === b.sourceFamily &&
    a.provider === b.provider
  );
}

function compareVersions(a: RuntimeEvent, b: RuntimeEvent): number {
  return (
    (a.revision ?? 0) - (b.revision ?? 0) ||
    downloadTimeMs(a.attributes?.downloadLastRecordAt) - downloadTimeMs(b.attributes?.downloadLastRecordAt) ||
    a.occurredAtMs - b.occurredAtMs ||
    compareText(a.eventType, b.eventType)
  );
}

/** An event that names no download loses to one that does. */
export function downloadTimeMs(downloadLastRecordAt: string | null | undefined): number {
  return Date.parse(downloadLastRecordAt ?? '') || 0;
}

function compareEvents(a: RuntimeEvent, b: RuntimeEvent): number {
  return (
    a.occurredAtMs - b.occurredAtMs ||
    LIFECYCLE_ORDER[a.lifecycle] - LIFECYCLE_ORDER[b.lifecycle] ||
    SOURCE_KINDS.indexOf(a.sourceKind) - SOURCE_KINDS.indexOf(b.sourceKind) ||
    compareText(a.sourceFamily, b.sourceFamily) ||
    compareText(a.provider, b.provider) ||
    compareText(a.extractionCode, b.extractionCode) ||
    compareText(a.sourceRowId, b.sourceRowId) ||
    compareText(a.driverKey ?? a.vehicleKey ?? '', b.driverKey ?? b.vehicleKey ?? '')
  );
}

export function compareText(a: string, b: string): number {
  return a === b ? 0 : a < b ? -1 : 1;
}
