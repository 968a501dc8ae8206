import { withoutNation } from '@trimodal/events';
import { clockIn } from '@trimodal/plans/calendar';
import { overlaps, spanOf } from '@trimodal/processing/time';
import { Notice } from '@trimodal/ui';
import { DriverHead, DriverReport, nameOf } from '@trimodal/ui/driver';
import { linkTo, Loaded, useLoad } from '@trimodal/ui/page';
import type { VNode } from 'preact';
import type { Driver } from '../../src/fleet/responses';
import { saveDays, saveInfringements } from '../csv';
import { loadFindings } from '../hub';
import { Letters } from '../letters';
import { monthName, type MonthView, periodOf, type View, withMonth } from '../view';
import { Erase } from './erase';
import { MonthBar, NoActivity } from './month-bar';
import { Originals } from './originals';

interface Props {
  view: View;
  driver: Driver;
  loadedAtMs: number;
  onErased: () => void;
}

export function DriverPage({ view: asked, driver, loadedAtMs, onErased }: Props): VNode {
  const { driverKey, lastActivityAt } = driver;
  const view = withMonth(asked, [lastActivityAt]);
  const month = useLoad([driverKey, view.month, view.zone, loadedAtMs].join(), (signal) =>
    loadFindings(view, [driver], signal),
  );
  if (view.show === 'letters') return <Letters view={view} from={month} />;

  const findings = month.data?.at(0);
  const infringements = findings?.compliance.infringements ?? [];
  const fileName = `${withoutNation(driverKey)}-${view.month}`;
  return (
    <>
      <MonthBar view={view} />
      <DriverHead driver={driver} period={monthName(view.month)}>
        {findings && (
          <button onClick={() => saveDays(`days-${fileName}`, nameOf(driver), findings)}>Days as CSV</button>
        )}
        {infringements.length > 0 && (
          <button onClick={() => saveInfringements(`infringements-${fileName}`, [{ driver, infringements }])}>
            Infringements as CSV
          </button>
        )}
        {findings && <button onClick={() => print()}>Print</button>}
        {infringements.length > 0 && (
          <a class="button primary" href={linkTo({ ...view, show: 'letters' })}>
            Infringement letter
          </a>
        )}
      </DriverHead>
      {findings && <CardCoverage view={view} driver={driver} />}
      <Loaded from={month}>
        {() =>
          findings ? <DriverReport findings={findings} /> : <NoActivity view={view} lastAt={lastActivityAt} />
        }
      </Loaded>
      <Originals key={loadedAtMs} view={view} of={driver} query={{ driverKey, kind: 'card' }} />
      <Erase view={view} driver={driver} onErased={onErased} />
    </>
  );
}

/** A month that the card does not cover may look cleaner than it was. */
function CardCoverage({ view, driver }: { view: MonthView; driver: Driver }): VNode | null {
  const { lastDownloadAt, gaps } = driver;
  const period = periodOf(view);
  const clock = clockIn(view.zone);
  const lacking = gaps
    .map(spanOf)
    .filter((gap) => overlaps(gap, period))
    .map((gap) => clock.dates(gap));
  if (lastDownloadAt === null) lacking.push('this driver');
  else if (Date.parse(lastDownloadAt) < period.endMs && period.endMs < Date.now())
    lacking.push(`the time after ${clock.at(lastDownloadAt)}`);
  if (lacking.length === 0) return null;
  return (
    <Notice tone="warn">
      No card download covers {lacking.join(' or ')}, so infringements may be missing.
    </Notice>
  );
}
