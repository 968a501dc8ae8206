import { clockIn } from '@trimodal/plans/calendar';
import type { ComponentChildren, VNode } from 'preact';
import { cardOf, type DriverIdentity, nameOf, plateOf, type VehicleIdentity } from './findings';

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
  const { cardExpiresAt } = driver;
  const validity = cardExpiresAt ? `, valid until ${clockIn('UTC').date(cardExpiresAt)}` : '';
  return (
    <ReportHead title={nameOf(driver)} about={`${period} · Card ${cardOf(driver)}${validity}`}>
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
