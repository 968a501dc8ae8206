import { Badge, formatCount, plural } from '@trimodal/ui';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { LiveFleet } from './use-fleet';
import { type Group, GROUPS } from './vocabulary';

export interface LegendProps extends LiveFleet {
  hidden: ReadonlySet<Group>;
  onHide: (hidden: ReadonlySet<Group>) => void;
  withLost: boolean;
  onWithLost: (withLost: boolean) => void;
}

export function Swatch({ group }: { group: Group }): VNode {
  return <i class="swatch" style={{ color: `var(--${group})` }} />;
}

/** Counts the ships by colour, and switches each colour on and off. */
export function Legend({
  fleet,
  listing,
  connected,
  hidden,
  onHide,
  withLost,
  onWithLost,
}: LegendProps): VNode {
  const [open, setOpen] = useState(innerWidth > 1000);
  const counts = new Map<Group, number>();
  let [lost, unplaced] = [0, 0];
  for (const ship of fleet.ships.values()) {
    counts.set(ship.group, (counts.get(ship.group) ?? 0) + 1);
    if (ship.lost) lost++;
    if (!ship.coordinates) unplaced++;
  }
  const toggle = (group: Group): void =>
    onHide(new Set(hidden.has(group) ? [...hidden].filter((each) => each !== group) : [...hidden, group]));

  return (
    <details class="card legend" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <strong>{plural(fleet.ships.size, 'track')}</strong>{' '}
        {connected ? <Badge tone="good">Live</Badge> : <Badge tone="warn">Connecting</Badge>}
      </summary>
      <div>
        {(Object.keys(GROUPS) as Group[])
          .filter((group) => counts.has(group))
          .map((group) => (
            <button key={group} aria-pressed={!hidden.has(group)} onClick={() => toggle(group)}>
              <Swatch group={group} />
              {GROUPS[group]}
              <span>{formatCount(counts.get(group)!)}</span>
            </button>
          ))}
        {unplaced > 0 && <p class="muted">{formatCount(unplaced)} without a position</p>}
        <label>
          <input
            type="checkbox"
            checked={withLost || listing.data}
            disabled={!withLost && listing.data}
            onChange={() => onWithLost(!withLost)}
          />
          Lost tracks
          <span>{lost > 0 && formatCount(lost)}</span>
        </label>
      </div>
    </details>
  );
}
