import { dayOf } from '@trimodal/plans/calendar';
import { Empty } from '@trimodal/ui';
import { linkTo } from '@trimodal/ui/page';
import type { VNode } from 'preact';
import { MonthChoice, ZoneChoice } from '../choices';
import { fleetOf, monthName, type MonthView } from '../view';

export function MonthBar({ view }: { view: MonthView }): VNode {
  return (
    <div class="row spread no-print">
      <a class="back" href={linkTo(fleetOf(view))}>
        ‹ Fleet
      </a>
      <div class="row">
        <MonthChoice view={view} />
        <ZoneChoice view={view} />
      </div>
    </div>
  );
}

export function NoActivity({ view, lastAt }: { view: MonthView; lastAt: string | null }): VNode {
  const month = lastAt && dayOf(Date.parse(lastAt) - 1, view.zone).slice(0, 7);
  return (
    <div class="card">
      <Empty title={`No records for ${monthName(view.month)}`}>
        <p>Drop a download that covers this month anywhere on the page.</p>
        {month && month !== view.month && (
          <a href={linkTo({ ...view, month })}>The latest record is from {monthName(month)}</a>
        )}
      </Empty>
    </div>
  );
}
