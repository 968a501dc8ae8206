import { DAY_MS, HOUR_MS } from '@trimodal/processing/time';
import { decodeTachograph } from '@trimodal/tachograph';
import { downloadsIn } from './downloads';
import { positionsIn } from './telematics';

it.each(['2026-12-20T03:00:00Z', '2027-01-04T12:00:00Z', '2028-07-01T23:59:00Z'])(
  'has cards that are fine, due within a week and overdue on %s',
  (now) => {
    const toMs = Date.parse(now);
    const ageDays = new Map();
    for (const { name, bytes } of downloadsIn({ fromMs: toMs - 36 * DAY_MS, toMs })) {
      const file = decodeTachograph(bytes);
      expect(file.warnings).toEqual([]);
      if (file.kind === 'card')
        ageDays.set(name.slice(11), (toMs - Date.parse(file.applications.gen1.lastDownloadAt)) / DAY_MS);
    }

    const states = [...ageDays.values()].map((days) => (days > 28 ? 'overdue' : days > 21 ? 'due' : 'fine'));
    expect(states).toHaveLength(12);
    expect(new Set(states)).toEqual(new Set(['overdue', 'due', 'fine']));
  },
);

it('reports each position once, however the time is cut into rounds', () => {
  const fromMs = Date.parse('2027-01-04T05:00:00Z');
  const cuts = [0, 2.26, 2.27, 19, 19.5, 30].map((hours) => fromMs + Math.round(hours * HOUR_MS));
  const sorted = (events) => events.map((event) => JSON.stringify(event)).sort();

  const rounds = cuts.slice(1).flatMap((toMs, index) => positionsIn({ fromMs: cuts[index], toMs }));

  expect(rounds.length).toBeGreaterThan(1000);
  expect(sorted(rounds)).toEqual(sorted(positionsIn({ fromMs, toMs: cuts.at(-1) })));
});
