import { differingKeys, type Fields, ruleFor, unexplained } from './peer-fields';

/** Takes apart what gpsd joins, and drops what is not a field of the message. */
function asFields({
  class: _class,
  device,
  scaled,
  timestamp,
  eta,
  data,
  part,
  app_id,
  ...rest
}: Fields): Fields {
  const fields = Object.fromEntries(Object.entries(rest).filter(([key]) => !key.endsWith('_text')));
  const time = ((timestamp ?? eta) as string | undefined)?.match(/\d+/g)?.map(Number) ?? [];
  const units = { 3: ['day', 'hour', 'minute'], 4: ['month', 'day', 'hour', 'minute'] }[time.length] ?? [
    'year',
    'month',
    'day',
    'hour',
    'minute',
    'second',
  ];
  time.forEach((value, index) => (fields[units[index]] = value));
  if (typeof data === 'string') Object.assign(fields, { dataBits: parseInt(data), data: data.split(':')[1] });
  if (part) fields.partNumber = part === 'A' ? 0 : 1;
  if (rest.structured) Object.assign(fields, { dac: Number(app_id) >> 6, fid: Number(app_id) & 63 });
  return fields;
}

const withoutLastDigit = (hex: unknown): string => String(hex).slice(0, -1);

/** Why a key differs, if that is known. `docs/ais-decoding.md` lists these. */
function explain(key: string, ours: Fields, theirs: Fields): string | undefined {
  const type = ours.messageType as number;
  const value = ours[ruleFor(key, ours).ours];
  if (value == null && !theirs[key] && [15, 16, 20, 25, 26].includes(type))
    return 'gpsd writes 0 for what was not sent';
  if (type === 24 && key === 'shipname' && ours.partNumber === 1)
    return "gpsd copies part A's name into part B";
  if (type === 26 && key === 'radio') return 'gpsd does not read the radio status of type 26';
  if (
    value === null &&
    (key === 'radio' || (key === 'ice' && Number(ours.dataBits) < 290) || (type === 7 && key === 'mmsi3'))
  )
    return 'gpsd reads a field that the payload cuts off';
  if (
    key === 'data' &&
    withoutLastDigit(value) === withoutLastDigit(theirs.data) &&
    Number(ours.dataBits) % 8 === 4
  )
    return 'gpsd fills the last byte of data with the bits that follow';
  if (ours.addressed && ['dac', 'fid', 'data', 'dataBits'].includes(key))
    return 'gpsd omits two spare bits in addressed types 25 and 26';
  if (ours.application === null && !('data' in theirs) && !['dac', 'fid'].includes(key))
    return 'gpsd decodes an application that we pass on raw';
  return undefined;
}

/** The reason for each difference from a record of `gpsdecode --unscaled`; one without a reason is spelt out. */
export function differencesFromGpsd(ours: Fields, record: Fields): string[] {
  const theirs = asFields(record);
  return differingKeys(ours, theirs).map(
    (key) => explain(key, ours, theirs) ?? unexplained(key, ours, theirs),
  );
}
