import { compareNames } from '@trimodal/ui';
import { linkTo, Loaded, useLoad, fetchJson } from '@trimodal/ui/page';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { MapProperties } from '../src/api/geojson';
import type { TrackFeatures } from '../src/api/pages';
import type { Fleet } from './fleet';
import { Swatch } from './legend';
import { classify, formatMmsi, nameOf } from './vocabulary';

const LISTED = 30;
/** More are fetched than listed, so that the best matches are among them. */
const FETCHED = 500;

/** The hub finds names and call signs, also of lost tracks. A part of an MMSI is looked for on the map. */
async function find(text: string, fleet: Fleet, signal: AbortSignal): Promise<MapProperties[]> {
  const query = new URLSearchParams({ name: text, format: 'geojson', limit: String(FETCHED) });
  const { features } = await fetchJson<TrackFeatures>(`/api/ais/tracks?${query}`, { signal });
  const rank = ({ shipName }: MapProperties): string =>
    `${shipName?.startsWith(text.toUpperCase()) ? 0 : 1}${shipName}`;
  const byName = features.map(({ properties }) => properties).sort((a, b) => compareNames(rank(a), rank(b)));
  const byMmsi = /^\d{3,}$/.test(text)
    ? [...fleet.ships.values()].filter(({ mmsi }) => formatMmsi(mmsi).startsWith(text))
    : [];
  return [...new Map([...byMmsi, ...byName].map((ship) => [ship.mmsi, ship])).values()];
}

export function Search({ fleet }: { fleet: Fleet }): VNode {
  const [typed, setTyped] = useState('');
  const text = typed.trim();
  const found = useLoad(text || null, (signal) => find(text, fleet, signal));
  const clear = (): void => setTyped('');

  return (
    <form
      class="card search no-print"
      role="search"
      onSubmit={(event) => {
        event.preventDefault();
        event.currentTarget.querySelector('a')?.click();
      }}
    >
      <input
        type="search"
        aria-label="Name, call sign or MMSI"
        placeholder="Name, call sign or MMSI"
        maxLength={100}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      {text && (
        <div class="choices">
          <Loaded from={found}>
            {(ships) => (
              <>
                {ships.slice(0, LISTED).map((ship) => (
                  <a key={ship.mmsi} href={linkTo({ ship: String(ship.mmsi) })} onClick={clear}>
                    <span>
                      <Swatch group={classify(ship).group} /> {nameOf(ship)}
                    </span>
                    <small>{ship.shipName && formatMmsi(ship.mmsi)}</small>
                  </a>
                ))}
                {ships.length > LISTED && <p>More match. Keep typing.</p>}
                {ships.length === 0 &&
                  (/^\d{9}$/.test(text) ? (
                    <a href={linkTo({ ship: text })} onClick={clear}>
                      Look among the lost tracks
                    </a>
                  ) : (
                    <p>Nothing matches.</p>
                  ))}
              </>
            )}
          </Loaded>
        </div>
      )}
    </form>
  );
}
