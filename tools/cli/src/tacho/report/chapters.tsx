import type { Infringement, Totals } from '@trimodal/plans';
import { clockIn } from '@trimodal/plans/calendar';
import { Notice } from '@trimodal/ui';
import {
  DriverHead,
  DriverReport,
  type Findings,
  InfringementLetter,
  nameOf,
  plateOf,
  VehicleHead,
  VehicleReport,
} from '@trimodal/ui/driver';
import type { VNode } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { examineDriver, examineVehicle } from './examine';
import type { Scope } from './scope';
import type { Download, Driver, Vehicle } from './subjects';

/** A driver's or vehicle's part of the report. It is rendered at once, so that the plans' results can be let go. */
export interface Chapter {
  id: string;
  name: string;
  /** Missing where there is no activity. */
  shown?: { dates: string; totals: Totals; html: string };
  infringements?: Infringement[];
  letterHtml?: string;
}

export function driverChapter(driver: Driver, id: string, scope: Scope): Chapter {
  const name = nameOf(driver.identity);
  const findings = examineDriver(driver, scope);
  if (!findings) return { id, name };
  const { infringements } = findings.compliance;
  const hasLetter = infringements.length > 0;
  return {
    id,
    name,
    infringements,
    shown: show(id, findings, (dates) => [
      <DriverHead driver={driver.identity} period={dates}>
        {hasLetter && (
          <a class="button" href={`#letter-${id}`}>
            Infringement letter
          </a>
        )}
      </DriverHead>,
      driver.downloads.length === 0 ? (
        <Notice tone="warn">
          This driver’s card is not among the files. Only the time in these vehicles is known.
        </Notice>
      ) : (
        <Damage downloads={driver.downloads} />
      ),
      <DriverReport findings={findings} />,
    ]),
    letterHtml: hasLetter
      ? renderToString(<InfringementLetter id={`letter-${id}`} findings={findings} />)
      : undefined,
  };
}

export function vehicleChapter(vehicle: Vehicle, id: string, scope: Scope): Chapter {
  const { identity, downloads } = vehicle;
  const name = plateOf(identity);
  const findings = examineVehicle(vehicle, scope);
  if (!findings) return { id, name };
  return {
    id,
    name,
    shown: show(id, findings, (dates) => [
      <VehicleHead vehicle={identity} period={dates} />,
      <Damage downloads={downloads} />,
      <VehicleReport findings={findings} />,
    ]),
  };
}

function show(id: string, findings: Findings, parts: (dates: string) => VNode[]): Chapter['shown'] {
  const dates = clockIn(findings.timeZone).dates(findings.period);
  const html = renderToString(
    <section id={id} class="chapter">
      {parts(dates)}
    </section>,
  );
  return { dates, totals: findings.workingTime.totals, html };
}

function Damage({ downloads }: { downloads: Download[] }): VNode | null {
  const names = downloads.filter(({ summary }) => summary.warnings.length > 0).map(({ name }) => name);
  if (names.length === 0) return null;
  return (
    <Notice tone="warn">
      <span>
        Read with <a href="#files">warnings</a>: {names.join(', ')}
      </span>
    </Notice>
  );
}
