import type { EventDomain } from '@trimodal/events';
import { DAY_MS, HOUR_MS, type Span, touches, widened } from '@trimodal/processing';
import type { SubjectType } from '../requests/keys';
import type { Source, SourceRecord } from '../sources/source';

/** An edge at midnight usually cuts a daily rest. Loading that much more at once saves a second look. */
const USUAL_REACH_MS = 12 * HOUR_MS;

/** What a plan needs loaded around a period. */
export interface Needs {
  period: Span;
  domains: readonly EventDomain[];
  beforeMs: number;
  afterMs: number;
  /** The period with its margins, and what else the plan asks for. */
  window: Span;
  /** Intervals of one type that are no further apart may merge. */
  mergeGapMs: number;
}

export interface Loaded {
  records: SourceRecord[];
  window: Span;
}

/**
 * A driver's or a vehicle's own records. An activity that crosses an edge of the period may merge with one neighbour
 * after another, as the days of a three-week rest do, so loading goes on until its far end and the margin beyond are in.
 */
export async function loadSubject(
  source: Source,
  of: SubjectType,
  key: string,
  needs: Needs,
): Promise<Loaded> {
  const { domains, beforeMs, afterMs, mergeGapMs } = needs;
  const load = (slice: Span, wanted = domains): Promise<SourceRecord[]> =>
    source.load({ of, key, window: slice, domains: wanted });
  const window = widened(needs.window, USUAL_REACH_MS);
  const first = { records: await load(window), window };

  // A window leaves out its end, where the next neighbour may begin.
  const leastMs = mergeGapMs + 1;
  const margins = { beforeMs: Math.max(beforeMs, leastMs), afterMs: Math.max(afterMs, leastMs) };
  const loaded = await extend(first, load, (records) =>
    reachOf(records, 'DRIVER_ACTIVITY', of, { ...needs, ...margins }),
  );
  // A card can stay in for months. Its use is followed to its ends too, but without all that happened meanwhile.
  for (const domain of ['VEHICLE_USAGE', 'SPECIFIC_CONDITION'] as const) {
    const narrow = { ...needs, beforeMs: leastMs, afterMs: leastMs };
    const further = await extend(
      loaded,
      (slice) => load(slice, [domain]),
      (records) => reachOf(records, domain, of, narrow),
    );
    loaded.records = further.records;
  }
  return loaded;
}

/** Loads slices before and after until the window holds what `wantedFor` asks. Each round takes twice the slack. */
async function extend(
  { records, window }: Loaded,
  load: (slice: Span) => Promise<SourceRecord[]>,
  wantedFor: (records: SourceRecord[]) => Span,
): Promise<Loaded> {
  for (let slackMs = 0; ; slackMs = 2 * slackMs || DAY_MS) {
    const wanted = wantedFor(records);
    const held = window;
    if (wanted.startMs >= held.startMs && wanted.endMs <= held.endMs) return { records, window };
    window = {
      startMs: wanted.startMs < held.startMs ? wanted.startMs - slackMs : held.startMs,
      endMs: wanted.endMs > held.endMs ? wanted.endMs + slackMs : held.endMs,
    };
    const slices = [
      { startMs: window.startMs, endMs: held.startMs },
      { startMs: held.endMs, endMs: window.endMs },
    ].filter(({ startMs, endMs }) => startMs < endMs);
    const found = (await Promise.all(slices.map((slice) => load(slice)))).flat();
    records = records.concat(found.filter((record) => !touches(record, held)));
  }
}

/** The period, widened to the far ends of the runs of intervals that cross its edges, and by the margins. */
function reachOf(records: readonly SourceRecord[], domain: EventDomain, of: SubjectType, needs: Needs): Span {
  const { period, mergeGapMs } = needs;
  const earlier: Link[] = [];
  const later: Link[] = [];
  for (const { startMs, endMs, event } of records) {
    if ((startMs >= period.startMs && endMs <= period.endMs) || event.eventDomain !== domain) continue;
    // What a vehicle's two slots record never merges.
    const run = of === 'vehicle' && event.cardSlot === 'CO_DRIVER' ? `${event.eventType} 2` : event.eventType;
    if (startMs < period.startMs)
      earlier.push({ run, nearMs: period.startMs - endMs, farMs: period.startMs - startMs });
    if (endMs > period.endMs)
      later.push({ run, nearMs: startMs - period.endMs, farMs: endMs - period.endMs });
  }
  return {
    startMs: period.startMs - longestRunMs(earlier, mergeGapMs) - needs.beforeMs,
    endMs: period.endMs + longestRunMs(later, mergeGapMs) + needs.afterMs,
  };
}

/** An interval, by the distances of its ends from an edge of the period. */
interface Link {
  run: string;
  nearMs: number;
  farMs: number;
}

function longestRunMs(links: Link[], gapMs: number): number {
  const reach = new Map<string, number>();
  for (const { run, nearMs, farMs } of links.sort((a, b) => a.nearMs - b.nearMs)) {
    const soFarMs = reach.get(run) ?? 0;
    if (nearMs <= soFarMs + gapMs) reach.set(run, Math.max(soFarMs, farMs));
  }
  return Math.max(0, ...reach.values());
}
