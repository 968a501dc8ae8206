import { clockIn } from '@trimodal/plans/calendar';
import type { VNode } from 'preact';
import { plural } from '../format';
import { Card } from '../parts/card';
import { Days } from './days';
import type { DriverFindings, Findings } from './findings';
import { InfringementList } from './infringements';
import { Compensation, MissingEntries, Rests, TimeLeft } from './standing';
import { TachographEvents } from './tachograph-events';
import { Legend, TotalTiles } from './totals';

export function DriverReport({ findings }: { findings: DriverFindings }): VNode {
  const { infringements, rests, compensationOwed, drivingTimeLeft, missingManualEntries } =
    findings.compliance;
  const clock = clockIn(findings.timeZone);
  return (
    <div class="report stack">
      <TotalTiles totals={findings.workingTime.totals} />
      <Card
        title={infringements.length > 0 ? plural(infringements.length, 'infringement') : 'No infringements'}
      >
        {infringements.length > 0 ? (
          <InfringementList infringements={infringements} clock={clock} />
        ) : (
          <p class="muted">
            The recorded activities break none of the rules on driving, rest and working time.
          </p>
        )}
      </Card>
      <DayByDay findings={findings} />
      <TachographEvents findings={findings} />
      <div class="report-facts">
        {drivingTimeLeft && <TimeLeft left={drivingTimeLeft} clock={clock} />}
        <Rests rests={rests} />
        <div class="stack">
          <Compensation owed={compensationOwed} clock={clock} />
          <MissingEntries gaps={missingManualEntries} clock={clock} />
        </div>
      </div>
    </div>
  );
}

/** What was done in the driver's seat, by whomever. The rules are about drivers, so it has no verdicts. */
export function VehicleReport({ findings }: { findings: Findings }): VNode {
  return (
    <div class="report stack">
      <TotalTiles totals={findings.workingTime.totals} />
      <DayByDay findings={findings} />
      <TachographEvents findings={findings} />
    </div>
  );
}

function DayByDay({ findings }: { findings: Findings }): VNode {
  const { timeZone, compliance } = findings;
  const rests = compliance?.rests ?? [];
  return (
    <Card title="Day by day" aside={<Legend />}>
      <Days findings={findings} />
      <p class="muted footnote">
        Times are in {timeZone}. <span class="no-print">Open a day to list its activities. </span>
        {rests.some((rest) => rest.unknownMinutes > 0) &&
          '* Part of this rest has no record, and is only taken to be rest. '}
        {rests.some((rest) => rest.incomplete) && '≥ The data begins or ends during this rest.'}
      </p>
    </Card>
  );
}
