import type { Infringement } from '@trimodal/plans';
import { INFRINGEMENT_COLUMNS } from '@trimodal/plans/infringement-columns';
import { type DriverIdentity, type Findings, hoursAndMinutes } from '@trimodal/ui/driver';
import { saveFile } from '@trimodal/ui/page';
import { stringify } from 'csv-stringify/browser/esm/sync';
import { CSV_DIALECT } from '../src/executions/csv-dialect';

/** The service's CSV names drivers only by key, and a manager needs their names. */
export function saveCsv(name: string, columns: string[], rows: object[]): void {
  const text = stringify(rows, { ...CSV_DIALECT, columns, header: true });
  // Without the byte order mark, Excel garbles the accents in names.
  saveFile(`${name}.csv`, new Blob(['\uFEFF', text], { type: 'text/csv' }));
}

export function saveInfringements(
  name: string,
  drivers: { driver: DriverIdentity; infringements: Infringement[] }[],
): void {
  saveCsv(
    name,
    ['name', 'driverKey', ...INFRINGEMENT_COLUMNS],
    drivers.flatMap(({ driver, infringements }) => infringements.map((found) => ({ ...driver, ...found }))),
  );
}

export function saveDays(fileName: string, name: string, { workingTime, timeZone }: Findings): void {
  const totals = ['drive', 'work', 'availability', 'breakRest', 'unknown', 'working'] as const;
  saveCsv(
    fileName,
    ['name', 'date', 'timeZone', ...totals],
    workingTime.days.map((day) => ({
      name,
      date: day.date,
      timeZone,
      ...Object.fromEntries(totals.map((total) => [total, hoursAndMinutes(day[`${total}Seconds`])])),
    })),
  );
}
