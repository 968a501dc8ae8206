import type { Totals } from '@trimodal/plans';
import type { VNode } from 'preact';
import { ACTIVITIES, hoursAndMinutes } from './words';

const TILES: { name: string; style?: string; total: keyof Totals }[] = [
  ...Object.values(ACTIVITIES),
  { name: 'No record', style: 'unknown', total: 'unknownSeconds' },
  { name: 'Working time', total: 'workingSeconds' },
];

/** They are the strips' legend too. */
export function TotalTiles({ totals }: { totals: Totals }): VNode {
  return (
    <dl class="totals card">
      {TILES.map(({ name, style, total }) => (
        <div key={name}>
          <dt>
            {style && <i class={`swatch ${style}`} />}
            {name}
          </dt>
          <dd>
            {hoursAndMinutes(totals[total])}
            <small> h</small>
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function Legend(): VNode {
  return (
    <p class="legend">
      {Object.values(ACTIVITIES).map(({ name, style }) => (
        <span key={name}>
          <i class={`swatch ${style}`} />
          {name}
        </span>
      ))}
    </p>
  );
}
