import { formatCount, plural, Stat, type StatProps } from '@trimodal/ui';
import { linkTo } from '@trimodal/ui/page';
import type { VNode } from 'preact';
import { EXPIRING_DAYS, isExpiring, isOverdue } from '../deadlines';
import { monthName } from '../view';
import { type FleetMonth, isChecked } from './use-verdicts';

export function Headlines(props: FleetMonth): VNode {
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
