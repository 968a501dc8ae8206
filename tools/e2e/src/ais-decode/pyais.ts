import { differingKeys, type Fields, ruleFor, unexplained } from './peer-fields';

const GPSD_NAMES: Record<string, string> = {
  msg_type: 'type',
  ship_type: 'shiptype',
  station_type: 'stationtype',
  partno: 'partNumber',
  full_name: 'name',
  vendorid: 'vendorId',
  reserved_2: 'regional',
};

/** pyais gives natural units but keeps the sentinels, so its values go back to gpsd's names and raw numbers. */
function asUnscaled({ name, name_ext, turn, ...record }: Fields, ours: Fields): Fields {
  const type = ours.messageType as number;
  const entries = Object.entries(record).map(([own, value]): [string, unknown] => {
    const key =
      own === 'reserved_1'
        ? type === 18 || type === 19
          ? 'reserved'
          : 'regional'
        : (GPSD_NAMES[own] ?? own);
    if (typeof value !== 'number') return [key, value];
    const { per = 1, bias = 0 } = ruleFor(key, ours);
    const isMinutes = [17, 22, 23].includes(type) && per === 600;
    return [key, Math.round(value * (isMinutes ? 10 : per)) - bias];
  });
  return Object.fromEntries(entries);
}

/** pyais rounds a rate of turn to whole degrees, and gives ±127 and -128 as they were sent. */
function turnAgrees({ rateOfTurn }: Fields, turn: unknown): boolean {
  if (typeof turn !== 'number') return rateOfTurn === undefined;
  return rateOfTurn === null
    ? [127, -127, -128].includes(turn)
    : Math.abs(Number(rateOfTurn) - turn) <= 0.505;
}

function isReserved(shipType: number): boolean {
  return (
    shipType < 20 || [38, 39].includes(shipType) || (shipType >= 60 && [5, 6, 7, 8].includes(shipType % 10))
  );
}

/** Why a key differs, if that is known. `docs/ais-decoding.md` lists these. */
function explain(key: string, ours: Fields, theirs: Fields): string | undefined {
  const [value, peer] = [ours[ruleFor(key, ours).ours], theirs[key]];
  if (key === 'shiptype' && isReserved(value as number)) return 'pyais replaces a reserved ship type';
  if (ours.messageType === 20 && value === null && peer === 0)
    return 'pyais reads a field that the payload cuts off';
  if (typeof peer === 'string' && peer.startsWith(`${value as string}@`))
    return 'pyais reads a text past its first @';
  return undefined;
}

/** The reason for each difference from a record of pyais; one without a reason is spelt out. */
export function differencesFromPyais(ours: Fields, record: Fields): string[] {
  const theirs = asUnscaled(record, ours);
  const keys = [...differingKeys(ours, theirs), ...(turnAgrees(ours, record.turn) ? [] : ['turn'])];
  return keys.map((key) => explain(key, ours, theirs) ?? unexplained(key, ours, theirs));
}
