import { clockIn } from '@trimodal/plans/calendar';
import { spanOf } from '@trimodal/processing/time';
import type { VNode } from 'preact';
import { Card } from '../parts/card';
import type { VehicleFindings } from './findings';

/** Only what a tachograph recorded: driving that is merely unidentified may be a download that is missing. */
export function DrivingWithoutCard({ findings }: { findings: VehicleFindings }): VNode | null {
  const drives = findings.correlation?.drivingWithoutCard.filter(
    ({ kind }) => kind === 'DRIVING_WITHOUT_CARD',
  );
  if (!drives?.length) return null;
  const clock = clockIn(findings.timeZone);
  return (
    <Card title="Driving without a card">
      <table>
        <tbody>
          {drives.map(({ startedAt: from, endedAt: to, explanation }) => (
            <tr key={from}>
              <th scope="row">{clock.times(spanOf({ from, to }))}</th>
              <td>{explanation}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}
