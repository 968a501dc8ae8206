import { withoutNation } from '@trimodal/events';
import type { TachographEventDto } from '@trimodal/plans';
import { type Clock, clockIn } from '@trimodal/plans/calendar';
import { spanOf } from '@trimodal/processing/time';
import type { VNode } from 'preact';
import { Card } from '../parts/card';
import type { Findings } from './findings';

/** Left out where there are none: without the unit's download, that would not mean that nothing happened. */
export function TachographEvents({ findings }: { findings: Findings }): VNode | null {
  const events = findings.workingTime.tachographEvents;
  if (events.length === 0) return null;
  const clock = clockIn(findings.timeZone);
  const ofDriver = findings.compliance !== undefined;

  return (
    <Card title="Events and faults">
      <table>
        <thead>
          <tr>
            <th>Recorded</th>
            <th>Time</th>
            <th class="wide-only">{ofDriver ? 'Vehicle' : 'Card'}</th>
          </tr>
        </thead>
        <tbody>
          {events.map((event, i) => (
            <tr key={i}>
              <th scope="row">{whatOf(event)}</th>
              <td>{whenOf(event, clock)}</td>
              <td class="wide-only">
                {withoutNation((ofDriver ? event.vehicleKey : event.driverKey) ?? '')}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}

/** The types are an open list, so `POWER_CUT` becomes "Power cut" by rule. */
function whatOf({ eventType, maxSpeedKmh }: TachographEventDto): string {
  const name = eventType[0] + eventType.slice(1).toLowerCase().replaceAll('_', ' ');
  return name.replace(/gnss/i, 'GNSS') + (maxSpeedKmh === undefined ? '' : `, up to ${maxSpeedKmh} km/h`);
}

function whenOf({ startedAt: from, endedAt: to, open }: TachographEventDto, clock: Clock): string {
  if (open) return `${clock.at(from)}, no end recorded`;
  return from === to ? clock.at(from) : clock.times(spanOf({ from, to }));
}
