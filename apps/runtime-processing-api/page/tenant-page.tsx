import { Card, Empty } from '@trimodal/ui';
import { linkTo, Loaded, useLoad } from '@trimodal/ui/page';
import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { TenantChoice } from './choices';
import { FleetPage } from './fleet/fleet-page';
import type { VerdictCache } from './fleet/use-verdicts';
import { type Fleet, loadFleet } from './hub';
import { DriverPage } from './month/driver-page';
import { VehiclePage } from './month/vehicle-page';
import { DropTarget, FirstFiles, FilePicker } from './upload/drop';
import { ImportStatus } from './upload/import-status';
import { isRunning, useImport } from './upload/use-import';
import { useReload } from './use-reload';
import { fleetOf, type View } from './view';

interface Props {
  view: View;
  tenants: string[];
  onImported: () => void;
}

export function TenantPage({ view, tenants, onImported }: Props): VNode {
  const fleet = useLoad(view.tenant, (signal) => loadFleet(view.tenant, signal));
  const subject = view.driver ?? view.vehicle;
  const imports = useImport(view.tenant, () => {
    fleet.reload();
    onImported();
  });
  const isEmpty = fleet.data?.drivers.length === 0 && fleet.data.vehicles.length === 0;
  useReload(fleet, isEmpty && !isRunning(imports.state));
  // What an import has to say waits in the fleet, and does not follow the user to every driver.
  const [droppedOn, setDroppedOn] = useState<string>();
  const addFiles = (files: File[]): void => {
    setDroppedOn(subject);
    imports.add(files);
  };
  // Verdicts are kept while the user looks at a driver, and dropped with the data that they came from.
  const verdicts = useMemo((): VerdictCache => new Map(), [fleet.data]);
  useEffect(() => scrollTo(0, 0), [subject, view.show]);

  const content = ({ drivers, vehicles, loadedAtMs }: Fleet): VNode => {
    const driver = drivers.find(({ driverKey }) => driverKey === view.driver);
    const vehicle = vehicles.find(({ vehicleKey }) => vehicleKey === view.vehicle);
    if (driver)
      return <DriverPage view={view} driver={driver} loadedAtMs={loadedAtMs} onErased={fleet.reload} />;
    if (vehicle) return <VehiclePage view={view} vehicle={vehicle} loadedAtMs={loadedAtMs} />;
    if (subject) return <Unknown view={view} subject={subject} />;
    if (isEmpty) return <FirstFiles />;
    return <FleetPage view={view} fleet={fleet.data!} cache={verdicts} />;
  };

  return (
    <>
      {!subject && !view.show && (
        <header class="row spread">
          <h1>Fleet</h1>
          <div class="row no-print">
            <TenantChoice view={view} tenants={tenants} disabled={isRunning(imports.state)} />
            <FilePicker onFiles={addFiles}>Add files</FilePicker>
          </div>
        </header>
      )}
      <DropTarget tenant={view.tenant} onFiles={addFiles} />
      {imports.state && (isRunning(imports.state) || !subject || subject === droppedOn) && (
        <ImportStatus state={imports.state} onClose={imports.clear} />
      )}
      <Loaded from={fleet}>{content}</Loaded>
    </>
  );
}

function Unknown({ view, subject }: { view: View; subject: string }): VNode {
  return (
    <Card title="Not found">
      <Empty title={`The tenant ${view.tenant} has no ${view.driver ? 'driver' : 'vehicle'} ${subject}`}>
        <a href={linkTo(fleetOf(view))}>Back to the fleet</a>
      </Empty>
    </Card>
  );
}
