import type { CardDay } from '../../card/card';
import type { CardRecords } from '../../card/card-layouts';
import type { Period } from '../../events/spans';
import type { Generation } from '../../format/field';
import { DAY, isoTime } from '../../time';
import type { CardContent } from '../encode-card';
import { changeOf, daysOf, type Download, entriesOf, odometerAt } from './recording';
import { clip, type Person, stretchesOf, type Trip } from './trip';

export function cardContent(
  driver: Person,
  trips: Trip[],
  download: Download,
  generation: Generation,
): CardContent {
  const { issuedAt, expiresAt } = download;
  const entries = entriesOf(trips, download);
  const authenticated = ({ time }: { time: string }): CardRecords['placeAuthentications'] => ({
    time,
    authenticated: true,
  });
  return {
    generation,
    holder: {
      ...driver,
      issuingNation: driver.nation,
      issuingAuthority: 'Demo Authority',
      issuedAt,
      validFrom: issuedAt,
      expiresAt,
      birthDate: '1980-01-01',
      language: 'en',
    },
    gen1: {
      ...entries,
      lastDownloadAt: isoTime(download.to),
      days: cardDays(trips, download),
      vehicles: vehicleUses(trips, download),
      placeAuthentications: entries.places.map(authenticated),
      gnssAuthentications: entries.gnssPositions.map(authenticated),
    },
  };
}

function cardDays(trips: Trip[], download: Download): CardDay[] {
  const stretches = stretchesOf(trips, download);
  // A rest at home is entered by hand at the next insertion. Until then the card knows only its withdrawal.
  const pending = stretches.at(-1)?.trip ? undefined : stretches.at(-1);
  const known = { from: download.from, to: pending ? pending.from + 1 : download.to };

  return daysOf(known).map((day, i) => ({
    date: day.date,
    presenceCounter: i + 1,
    distanceKm: usesOn(trips, day).reduce((km, { beginKm, endKm }) => km + endKm - beginKm, 0),
    changes: clip(stretches, day).map((stretch) => ({
      ...changeOf(stretch),
      crew: !stretch.trip && stretch.from !== pending?.from,
    })),
  }));
}

function usesOn(trips: Trip[], day: Period): (Trip & { beginKm: number; endKm: number })[] {
  return clip(trips, day).map((trip) => ({
    ...trip,
    beginKm: odometerAt(trip, trip.from),
    endKm: odometerAt(trip, trip.to),
  }));
}

/** A card cuts a use at midnight, and has no end for the one that the download interrupts. */
function vehicleUses(trips: Trip[], download: Download): CardRecords['vehicles'][] {
  return daysOf(download).flatMap((day, i) =>
    usesOn(trips, day).map(({ from, to, lorry, beginKm, endKm }) => {
      const isCutAtMidnight = to === day.from + DAY;
      const isOpen = to === download.to && !isCutAtMidnight;
      return {
        ...lorry,
        firstUse: isoTime(from),
        lastUse: isOpen ? null : isoTime(isCutAtMidnight ? to - 1 : to),
        odometerBeginKm: beginKm,
        odometerEndKm: isOpen ? null : endKm,
        blockCounter: i + 1,
      };
    }),
  );
}
