import type { Infringement } from '@trimodal/plans';
import { clockIn } from '@trimodal/plans/calendar';
import { Badge, compareNames, plural } from '@trimodal/ui';
import { BrokenRules, cardOf, gravityOf, nameOf, plateOf } from '@trimodal/ui/driver';
import { linkTo } from '@trimodal/ui/page';
import type { VNode } from 'preact';
import type { Downloads, Driver, Vehicle } from '../../src/fleet/responses';
import { CardExpiry, gapsInWords, isExpiring, isOverdue, NextDownload } from '../deadlines';
import { monthName, type MonthView } from '../view';
import type { Column, Filter, Listing } from './listing';
import type { Verdicts } from './use-verdicts';

const timeOf = (at?: string | null): number | undefined => (at ? Date.parse(at) : undefined);

const DOWNLOAD_FILTERS: [string, Filter<Downloads>][] = [
  ['overdue', { label: 'Overdue', test: isOverdue }],
  ['never', { label: 'Never downloaded', test: ({ downloadCount }) => downloadCount === 0 }],
  ['gaps', { label: 'With gaps', test: ({ gaps }) => gaps.length > 0 }],
];

export function driverListing(view: MonthView, drivers: Driver[], verdicts: Verdicts): Listing<Driver> {
  return {
    noun: 'driver',
    rows: [...drivers].sort((a, b) => compareNames(nameOf(a), nameOf(b))),
    keyOf: ({ driverKey }) => driverKey,
    textOf: ({ name, cardNumber, driverKey }) => [name, cardNumber, driverKey],
    columns: [
      {
        key: 'name',
        heading: 'Driver',
        value: nameOf,
        cell: (driver) => (
          <>
            <a href={linkTo({ ...view, driver: driver.driverKey })}>{nameOf(driver)}</a>
            <small class="wide-only">{cardOf(driver)}</small>
          </>
        ),
      },
      {
        key: 'infringements',
        heading: `Infringements in ${monthName(view.month).split(' ')[0]}`,
        value: ({ driverKey }) => urgencyOf(verdicts.get(driverKey)),
        cell: ({ driverKey }) => <Verdict infringements={verdicts.get(driverKey)} />,
      },
      ...downloadColumns(view),
      {
        key: 'expiry',
        heading: 'Card expires',
        value: ({ cardExpiresAt }) => timeOf(cardExpiresAt),
        // A card's dates are UTC's.
        cell: (driver) => <CardExpiry driver={driver} clock={clockIn('UTC')} />,
        wideOnly: true,
      },
    ],
    filters: new Map<string, Filter<Driver>>([
      [
        'infringements',
        { label: 'With infringements', test: ({ driverKey }) => Boolean(verdicts.get(driverKey)?.length) },
      ],
      ...DOWNLOAD_FILTERS,
      ['expiring', { label: 'Card expiring', test: isExpiring }],
    ]),
  };
}

export function vehicleListing(view: MonthView, vehicles: Vehicle[]): Listing<Vehicle> {
  return {
    noun: 'vehicle',
    rows: [...vehicles].sort((a, b) => compareNames(plateOf(a), plateOf(b))),
    keyOf: ({ vehicleKey }) => vehicleKey,
    textOf: ({ registration, vehicleKey, vin, aliases }) => [registration, vehicleKey, vin, ...aliases],
    columns: [
      {
        key: 'name',
        heading: 'Vehicle',
        value: plateOf,
        cell: (vehicle) => <a href={linkTo({ ...view, vehicle: vehicle.vehicleKey })}>{plateOf(vehicle)}</a>,
      },
      { key: 'vin', heading: 'VIN', value: ({ vin }) => vin, cell: ({ vin }) => vin, wideOnly: true },
      ...downloadColumns(view),
    ],
    filters: new Map(DOWNLOAD_FILTERS),
  };
}

function downloadColumns({ zone }: MonthView): Column<Downloads>[] {
  const clock = clockIn(zone);
  return [
    {
      key: 'last',
      heading: 'Last download',
      value: ({ lastDownloadAt }) => timeOf(lastDownloadAt),
      cell: ({ lastDownloadAt }) => lastDownloadAt && clock.date(lastDownloadAt),
      wideOnly: true,
    },
    {
      key: 'due',
      heading: 'Next due',
      value: ({ nextDownloadDueAt }) => timeOf(nextDownloadDueAt),
      cell: (row) => <NextDownload of={row} clock={clock} />,
    },
    {
      key: 'gaps',
      heading: 'Gaps',
      value: ({ gaps }) => -gaps.length,
      cell: (row) =>
        row.gaps.length > 0 && (
          <span title={gapsInWords(row, clock)}>
            <Badge tone="warn">{plural(row.gaps.length, 'gap')}</Badge>
          </span>
        ),
      wideOnly: true,
    },
  ];
}

function Verdict({ infringements }: { infringements?: Infringement[] | null }): VNode {
  if (infringements) return <BrokenRules infringements={infringements} />;
  return <span class="muted">{infringements === null ? 'No records' : 'Not yet checked'}</span>;
}

/** Lowest for the gravest, then for the most. */
function urgencyOf(infringements?: Infringement[] | null): number | undefined {
  return infringements?.reduce((sum, found) => sum - 1000 ** gravityOf(found), 0);
}
