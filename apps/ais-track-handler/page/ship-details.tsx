import type { Track } from '@trimodal/events';
import { Card, Facts, formatAgo, formatCount, Notice, plural } from '@trimodal/ui';
import { Download, Failure, goTo, Loaded, type Resource } from '@trimodal/ui/page';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { PathFeature } from '../src/api/geojson';
import { Swatch } from './legend';
import { classify, formatMmsi, KINDS, nameOf, NAVIGATION_STATUSES } from './vocabulary';

const COUNTRIES = new Intl.DisplayNames('en', { type: 'region' });
const MONTHS = new Intl.DateTimeFormat('en-GB', { month: 'short', timeZone: 'UTC' });

export function ShipDetails({ track, path }: { track: Resource<Track>; path: Resource<PathFeature> }): VNode {
  useEffect(() => {
    const closeOnEscape = ({ key }: KeyboardEvent): void => void (key === 'Escape' && goTo({}));
    addEventListener('keydown', closeOnEscape);
    return () => removeEventListener('keydown', closeOnEscape);
  }, []);
  const close = (
    <button class="no-print" aria-label="Close" onClick={() => goTo({})}>
      ×
    </button>
  );
  return (
    <Card title={track.data ? nameOf(track.data) : 'Ship'} class="details" aside={close}>
      <Loaded from={track}>{(data) => <Particulars track={data} />}</Loaded>
      <Failure of={path} />
      {path.data?.geometry && <PathNote {...path.data.properties} />}
    </Card>
  );
}

function Particulars({ track }: { track: Track }): VNode {
  const { label, group } = classify(track);
  const { latitude, longitude, flagState, positionAt } = track;
  const length = (track.toBow ?? 0) + (track.toStern ?? 0) || track.length;
  const beam = (track.toPort ?? 0) + (track.toStarboard ?? 0) || track.beam;
  const now = Date.now();
  return (
    <>
      <p class="muted">
        <Swatch group={group} /> {label}
        {flagState && ` · ${COUNTRIES.of(flagState)}`}
      </p>
      {track.junkIdentity && (
        <Notice tone="warn">This MMSI is not valid, so several stations may share it.</Notice>
      )}
      {track.positionJump && (
        <Notice tone="warn">It cannot have reached this position from the one before.</Notice>
      )}
      {track.offPosition && <Notice tone="warn">This aid reports that it is off its position.</Notice>}
      <Facts
        of={{
          Speed: withUnit(track.speedOverGround, ' kn'),
          Status: NAVIGATION_STATUSES[track.navigationStatus ?? NaN],
          Course: withUnit(track.courseOverGround, '°'),
          Heading: withUnit(track.heading, '°'),
          Latitude: latitude === null ? 'Not reported' : formatAngle(latitude, 'NS'),
          Longitude: longitude !== null && formatAngle(longitude, 'EW'),
          Altitude: withUnit(track.altitude, ' m'),
          Destination: track.destination,
          ETA: formatEta(track),
        }}
      />
      <Facts
        of={{
          MMSI: formatMmsi(track.mmsi),
          'Call sign': track.callSign,
          IMO: track.imo,
          ENI: track.eni,
          Size: length && beam ? `${length} × ${beam} m` : undefined,
          Draught: withUnit(track.draught, ' m'),
          'Persons on board': track.personsOnBoard,
          Transmitter: KINDS[track.kind][0] !== label && KINDS[track.kind][0],
        }}
      />
      <Facts
        of={{
          'Last heard': <time title={track.lastSeen}>{formatAgo(track.lastSeen, now)}</time>,
          'Last position': positionAt && <time title={positionAt}>{formatAgo(positionAt, now)}</time>,
          Messages: formatCount(track.version),
          Receiver: track.source,
        }}
      />
    </>
  );
}

function PathNote({ mmsi, times, truncated }: PathFeature['properties']): VNode {
  return (
    <footer class="row spread muted">
      <span>
        Path of {truncated && 'the latest '}
        {plural(times.flat().length, 'position')}
      </span>
      <Download path={`/api/ais/tracks/${mmsi}/path?limit=100000`} name={`${formatMmsi(mmsi)}.geojson`}>
        GeoJSON
      </Download>
    </footer>
  );
}

function withUnit(value: number | null | undefined, unit: string): string | undefined {
  return value == null ? undefined : `${value}${unit}`;
}

/** Degrees and decimal minutes, as on a chart. */
function formatAngle(degrees: number, hemispheres: 'NS' | 'EW'): string {
  const thousandths = Math.round(Math.abs(degrees) * 60_000);
  const minutes = ((thousandths % 60_000) / 1000).toFixed(3).padStart(6, '0');
  return `${Math.floor(thousandths / 60_000)}° ${minutes}′ ${hemispheres[degrees < 0 ? 1 : 0]}`;
}

/** AIS gives no year, and the time may be missing. */
function formatEta({ etaMonth, etaDay, etaHour, etaMinute }: Track): string | undefined {
  if (!etaMonth || !etaDay) return undefined;
  const day = `${etaDay} ${MONTHS.format(Date.UTC(2000, etaMonth - 1))}`;
  if (etaHour == null) return day;
  return `${day}, ${[etaHour, etaMinute ?? 0].map((part) => String(part).padStart(2, '0')).join(':')} UTC`;
}
