import { formatCount, plural, Stat, type StatProps } from '@trimodal/ui';
import { clockIn } from '@trimodal/ui/driver';
import { Failure, goTo, linkTo, useLoad } from '@trimodal/ui/page';
import type { VNode } from 'preact';
import type { Downloads } from '../../src/fleet/responses';
import { MonthChoice, ZoneChoice } from '../choices';
import { saveCsv, saveInfringements } from '../csv';
import { EXPIRING_DAYS, gapsInWords, isExpiring, isOverdue } from '../deadlines';
import { type Fleet, inBatches, loadFindings } from '../hub';
import { Letters } from '../letters';
import { monthName, type MonthView, type View, withMonth } from '../view';
import { FleetTable } from './fleet-table';
import { shownRows } from './listing';
import { driverListing, vehicleListing } from './listings';
import { useVerdicts, type VerdictCache, type Verdicts } from './use-verdicts';

const DOWNLOAD_COLUMNS = ['lastDownloadAt', 'nextDownloadDueAt', 'overdue', 'gaps'];

interface Props {
  view: MonthView;
  fleet: Fleet;
  verdicts: Verdicts;
}

export function FleetPage({
  view: asked,
  fleet,
  cache,
}: {
  view: View;
  fleet: Fleet;
  cache: VerdictCache;
}): VNode {
  const view = withMonth(
    asked,
    fleet.drivers.map(({ lastActivityAt }) => lastActivityAt),
  );
  const { verdicts, loading } = useVerdicts(view, fleet, cache);
  const props = { view, fleet, verdicts };
  const tab = (list: string | undefined, label: string): VNode => (
    <a
      href={linkTo({ ...view, list, only: undefined, search: undefined, sort: undefined })}
      aria-current={view.list === list}
    >
      {label}
    </a>
  );
  return (
    <>
      <Failure of={loading} />
      {view.show === 'letters' ? (
        <FleetLetters {...props} />
      ) : (
        <>
          <Headlines {...props} />
          <section
            class="card"
            aria-label="Drivers and vehicles"
            aria-busy={!isChecked(props) && !loading.error}
          >
            <header>
              <nav class="tabs" aria-label="Tables">
                {tab(undefined, 'Drivers')}
                {tab('vehicles', 'Vehicles')}
              </nav>
              <div class="row no-print">
                {view.list !== 'vehicles' && <MonthChoice view={view} />}
                <ZoneChoice view={view} />
              </div>
            </header>
            {view.list === 'vehicles' ? <Vehicles {...props} /> : <Drivers {...props} />}
          </section>
        </>
      )}
    </>
  );
}

function isChecked({ fleet, verdicts }: Props): boolean {
  return verdicts.size === fleet.drivers.length;
}

function Headlines(props: Props): VNode {
  const { view, fleet, verdicts } = props;
  const { drivers, vehicles } = fleet;
  const counts = [...verdicts.values()].flatMap((found) => found?.length || []);
  const headline = (
    list: string | undefined,
    only: string,
    count: number,
    stat: Omit<StatProps, 'value'>,
  ): VNode => (
    <a href={linkTo({ ...view, list, only, search: undefined })}>
      <Stat {...stat} value={formatCount(count)} tone={count > 0 ? stat.tone : undefined} />
    </a>
  );
  return (
    <div class="stats headlines">
      {headline(
        undefined,
        'infringements',
        counts.reduce((sum, count) => sum + count, 0),
        {
          label: `Infringements in ${monthName(view.month)}`,
          note: isChecked(props)
            ? `by ${plural(counts.length, 'driver')}`
            : `so far: ${formatCount(verdicts.size)} of ${formatCount(drivers.length)} checked`,
          tone: 'bad',
        },
      )}
      {headline(undefined, 'overdue', drivers.filter(isOverdue).length, {
        label: 'Cards overdue',
        note: `of ${plural(drivers.length, 'driver')}`,
        tone: 'bad',
      })}
      {headline('vehicles', 'overdue', vehicles.filter(isOverdue).length, {
        label: 'Vehicles overdue',
        note: `of ${plural(vehicles.length, 'vehicle')}`,
        tone: 'bad',
      })}
      {headline(undefined, 'expiring', drivers.filter(isExpiring).length, {
        label: 'Cards to renew',
        note: `expired, or within ${EXPIRING_DAYS} days`,
        tone: 'warn',
      })}
    </div>
  );
}

function Drivers(props: Props): VNode {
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

function Vehicles({ view, fleet }: Props): VNode {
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
  return { ...row, overdue: String(isOverdue(row)), gaps: gapsInWords(row, clockIn(zone)) };
}

/** For the drivers that the table shows. */
function FleetLetters(props: Props): VNode {
  const { view, fleet, verdicts } = props;
  const letters = useLoad(isChecked(props) ? `${linkTo(view)} ${fleet.loadedAtMs}` : null, async (signal) => {
    const shown = shownRows(driverListing(view, fleet.drivers, verdicts), view);
    const addressed = shown.filter(({ driverKey }) => verdicts.get(driverKey)?.length);
    const findings = [];
    for (const batch of inBatches(addressed)) findings.push(...(await loadFindings(view, batch, signal)));
    return findings;
  });
  return <Letters view={view} from={letters} />;
}
