import { goTo, linkTo } from '@trimodal/ui/page';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { Dialog } from './dialog';
import { addMonths, monthName, type MonthView, type View } from './view';

export function MonthChoice({ view }: { view: MonthView }): VNode {
  const step = (count: number): string => linkTo({ ...view, month: addMonths(view.month, count) });
  const near = Array.from({ length: 49 }, (_, i) => addMonths(view.month, 12 - i));
  return (
    <div class="month-choice">
      <a class="button" href={step(-1)} aria-label="Earlier">
        ‹
      </a>
      <select
        aria-label="Month"
        value={view.month}
        onChange={(event) => goTo({ ...view, month: event.currentTarget.value })}
      >
        {near.map((month) => (
          <option key={month} value={month}>
            {monthName(month)}
          </option>
        ))}
      </select>
      <a class="button" href={step(1)} aria-label="Later">
        ›
      </a>
    </div>
  );
}

export function ZoneChoice({ view }: { view: View }): VNode {
  const options = useMemo(
    () =>
      [...new Set(['UTC', ...[view.zone, ...Intl.supportedValuesOf('timeZone')].sort()])].map((zone) => (
        <option key={zone}>{zone}</option>
      )),
    [view.zone],
  );
  return (
    <select
      class="zone-choice"
      aria-label="Time zone"
      value={view.zone}
      onChange={(event) => goTo({ ...view, zone: event.currentTarget.value })}
    >
      {options}
    </select>
  );
}

export function TenantChoice({
  view,
  tenants,
  disabled,
}: {
  view: View;
  tenants: string[];
  disabled: boolean;
}): VNode {
  const [naming, setNaming] = useState(false);
  const choose = (tenant: string): void => goTo({ tenant, zone: view.zone });
  return (
    <>
      <label class="inline-label">
        Tenant
        <select
          disabled={disabled}
          value={naming ? '' : view.tenant}
          onChange={({ currentTarget: { value } }) => (value ? choose(value) : setNaming(true))}
        >
          {[...new Set([...tenants, view.tenant])].map((tenant) => (
            <option key={tenant}>{tenant}</option>
          ))}
          <option value="">Another…</option>
        </select>
      </label>
      {naming && (
        <Dialog
          title="Another tenant"
          action="Open"
          onClose={() => setNaming(false)}
          onConfirm={(form) => {
            setNaming(false);
            choose(form.get('tenant') as string);
          }}
        >
          <p class="muted">
            A tenant keeps one company’s data apart. It comes into being with its first file.
          </p>
          <label>
            Name
            <input
              name="tenant"
              required
              maxLength={64}
              pattern="[A-Za-z0-9][\w.\-]*"
              title="Letters, digits, dots, dashes and underscores"
            />
          </label>
        </Dialog>
      )}
    </>
  );
}
