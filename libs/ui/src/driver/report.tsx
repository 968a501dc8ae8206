import { withoutNation } from '@trimodal/events';
import type { ComponentChildren, VNode } from 'preact';
import { plural } from '../format';
import { Card } from '../parts/card';
import { clockIn } from './clock';
import { Days } from './days';
import {
  type DriverFindings,
  type DriverIdentity,
  type Findings,
  nameOf,
  plateOf,
  type VehicleIdentity,
} from './findings';
import { InfringementList } from './infringements';
import { Compensation, MissingEntries, Rests, TimeLeft } from './standing';
import { Legend, TotalTiles } from './totals';

interface HeadProps {
  title: string;
  about: ComponentChildren;
  /** Buttons and links, which are not printed. */
  children?: ComponentChildren;
}

function ReportHead({ title, about, children }: HeadProps): VNode {
  return (
    <header class="report-head row spread">
      <div>
        <h1>{title}</h1>
        <p class="muted">{about}</p>
      </div>
      <div class="row no-print">{children}</div>
    </header>
  );
}

export function DriverHead({
  driver,
  period,
  children,
}: {
  driver: DriverIdentity;
  period: string;
  children?: ComponentChildren;
}): VNode {
  const { driverKey, cardNumber, cardExpiresAt } = driver;
  const validity = cardExpiresAt ? `, valid until ${clockIn('UTC').date(cardExpiresAt)}` : '';
  return (
    <ReportHead
      title={nameOf(driver)}
      about={`${period} · Card ${cardNumber ?? withoutNation(driverKey)}${validity}`}
    >
      {children}
    </ReportHead>
  );
}

export function VehicleHead({
  vehicle,
  period,
  children,
}: {
  vehicle: VehicleIdentity;
  period: string;
  children?: ComponentChildren;
}): VNode {
  const vin = vehicle.vin ? ` · VIN ${vehicle.vin}` : '';
  return (
    <ReportHead title={plateOf(vehicle)} about={`${period} · The driver’s seat${vin}`}>
      {children}
    </ReportHead>
  );
}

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
