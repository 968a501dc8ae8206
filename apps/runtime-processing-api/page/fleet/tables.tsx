import { clockIn } from '@trimodal/plans/calendar';
import { goTo } from '@trimodal/ui/page';
import type { VNode } from 'preact';
import type { Downloads } from '../../src/fleet/responses';
import { saveCsv, saveInfringements } from '../csv';
import { gapsInWords, isOverdue } from '../deadlines';
import type { View } from '../view';
import { FleetTable } from './fleet-table';
import { shownRows } from './listing';
import { driverListing, vehicleListing } from './listings';
import { type FleetMonth, isChecked } from './use-verdicts';

const DOWNLOAD_COLUMNS = ['lastDownloadAt', 'nextDownloadDueAt', 'overdue', 'gaps'];

export function Drivers(props: FleetMonth): VNode {
  const { view, fleet, verdicts } = props;
  const listing = driverListing(view, fleet.drivers, verdicts);
  const rows = shownRows(listing, view);
  const found = rows.map((driver) => ({ driver, infringements: verdicts.get(driver.driverKey) ?? [] }));
  const saveTable = (): void =>
    saveCsv(
      `drivers-${view.month}`,
      ['name', 'driverKey', 'cardNumber', 'infringements', ...DOWNLOAD_COLUMNS, 'cardExpiresAt'],
      rows.map((driver) => ({
        ...csvRowOf(driver, view),
        infringements: verdicts.get(driver.driverKey)?.length,
      })),
    );
  // A list that is not yet complete must not be taken for the whole.
  const checked = isChecked(props);
  const anyFound = checked && found.some(({ infringements }) => infringements.length > 0);
  return (
    <FleetTable view={view} listing={listing} rows={rows}>
      <button disabled={!checked} onClick={saveTable}>
        Table as CSV
      </button>
      <button disabled={!anyFound} onClick={() => saveInfringements(`infringements-${view.month}`, found)}>
        Infringements as CSV
      </button>
      <button disabled={!anyFound} onClick={() => goTo({ ...view, show: 'letters' })}>
        Letters
      </button>
    </FleetTable>
  );
}

export function Vehicles({ view, fleet }: FleetMonth): VNode {
  const listing = vehicleListing(view, fleet.vehicles);
  const rows = shownRows(listing, view);
  const columns = ['registration', 'vehicleKey', 'vin', ...DOWNLOAD_COLUMNS];
  return (
    <FleetTable view={view} listing={listing} rows={rows}>
      <button
        onClick={() =>
          saveCsv(
            'vehicles',
            columns,
            rows.map((vehicle) => csvRowOf(vehicle, view)),
          )
        }
      >
        Table as CSV
      </button>
    </FleetTable>
  );
}

function csvRowOf(row: Downloads, { zone }: View): object {
  return { ...row, overdue: isOverdue(row), gaps: gapsInWords(row, clockIn(zone)) };
}
