import { withoutNation } from '@trimodal/events';
import { plateOf, VehicleHead, VehicleReport } from '@trimodal/ui/driver';
import { Loaded, useLoad } from '@trimodal/ui/page';
import type { VNode } from 'preact';
import type { Vehicle } from '../../src/fleet/responses';
import { saveDays } from '../csv';
import { loadActivities } from '../hub';
import { monthName, type View, withMonth } from '../view';
import { MonthBar, NoActivity } from './month-bar';
import { Originals } from './originals';

interface Props {
  view: View;
  vehicle: Vehicle;
  loadedAtMs: number;
}

export function VehiclePage({ view: asked, vehicle, loadedAtMs }: Props): VNode {
  const { vehicleKey, lastDownloadAt } = vehicle;
  const view = withMonth(asked, [lastDownloadAt]);
  const month = useLoad([vehicleKey, view.month, view.zone, loadedAtMs].join(), (signal) =>
    loadActivities(view, { vehicleKeys: [vehicleKey] }, signal),
  );
  const findings = month.data?.get(vehicleKey);
  const fileName = `days-${withoutNation(vehicleKey)}-${view.month}`;
  return (
    <>
      <MonthBar view={view} />
      <VehicleHead vehicle={vehicle} period={monthName(view.month)}>
        {findings && (
          <button onClick={() => saveDays(fileName, plateOf(vehicle), findings)}>Days as CSV</button>
        )}
        {findings && <button onClick={() => print()}>Print</button>}
      </VehicleHead>
      <Loaded from={month}>
        {() =>
          findings ? (
            <VehicleReport findings={findings} />
          ) : (
            <NoActivity view={view} lastAt={lastDownloadAt} />
          )
        }
      </Loaded>
      <Originals key={loadedAtMs} view={view} of={vehicle} query={{ vehicleKey, kind: 'vu' }} />
    </>
  );
}
