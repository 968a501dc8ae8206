// How the fields of gpsd, whose names pyais mostly shares, correspond to ours. This is written apart from our
// layouts on purpose: it repeats each unit and each "not available", so that a slip in either shows.

export type Fields = Record<string, unknown>;

interface Rule {
  ours: string;
  /** Our value is `(raw + bias) / per`. */
  per?: number;
  bias?: number;
  unavailable?: (raw: number) => boolean;
}

const above = (max: number) => (raw: number) => raw > max;
const outside = (min: number, max: number) => (raw: number) => raw < min || raw > max;
const zero = (raw: number): boolean => raw === 0;

const RENAMED: Record<string, string> = {
  type: 'messageType',
  repeat: 'repeatIndicator',
  status: 'navigationStatus',
  accuracy: 'positionAccurate',
  radio: 'radioStatus',
  ais_version: 'aisVersion',
  callsign: 'callSign',
  shipname: 'shipName',
  name: 'shipName',
  dte: 'noDataTerminal',
  seqno: 'sequenceNumber',
  dest_mmsi: 'destinationMmsi',
  retransmit: 'retransmitted',
  fid: 'fi',
  cs: 'carrierSense',
  display: 'hasDisplay',
  dsc: 'hasDsc',
  band: 'wholeBand',
  msg22: 'acceptsChannelManagement',
  off_position: 'offPosition',
  off_pos: 'offPosition',
  virtual_aid: 'virtualAid',
  channel_a: 'channelA',
  channel_b: 'channelB',
  txrx: 'transmitMode',
  power: 'lowPower',
  dest1: 'mmsi1',
  dest2: 'mmsi2',
  band_a: 'narrowBandA',
  band_b: 'narrowBandB',
  stationtype: 'stationType',
  interval: 'reportingInterval',
  quiet: 'quietTime',
  vendorid: 'legacyVendorId',
  model: 'unitModel',
  serial: 'serialNumber',
  gnss: 'positionDelayed',
  mothership_mmsi: 'mothershipMmsi',
  stat_ext: 'digitalInputs',
  racon: 'raconStatus',
  light: 'lightStatus',
  vin: 'eni',
  speed_q: 'speedReliable',
  course_q: 'courseReliable',
  heading_q: 'headingReliable',
  visgreater: 'visibilityGreater',
  offset1_1: 'slotOffset1',
  offset1_2: 'slotOffset1b',
  offset2_1: 'slotOffset2',
};

const NUMBERED: Record<string, string> = {
  offset: 'slotOffset',
  number: 'slotCount',
  mmsiseq: 'sequenceNumber',
};

function coordinates(per: number): Record<string, Rule> {
  const rule = (ours: string, limit: number): Rule => ({
    ours,
    per,
    unavailable: outside(-limit * per, limit * per),
  });
  return {
    lon: rule('longitude', 180),
    lat: rule('latitude', 90),
    ne_lon: rule('northEastLongitude', 180),
    ne_lat: rule('northEastLatitude', 90),
    sw_lon: rule('southWestLongitude', 180),
    sw_lat: rule('southWestLatitude', 90),
  };
}

const upTo = (ours: string, max: number, per = 1, bias = 0): Rule => ({
  ours,
  per,
  bias,
  unavailable: above(max),
});
const nonZero = (ours: string, per = 1): Rule => ({ ours, per, unavailable: zero });
const tenths = (ours: string, min: number, max: number): Rule => ({
  ours,
  per: 10,
  unavailable: outside(min, max),
});

const GENERAL: Record<string, Rule> = {
  ...coordinates(600_000),
  speed: upTo('speedOverGround', 1022, 10),
  course: upTo('courseOverGround', 3599, 10),
  heading: upTo('heading', 359),
  alt: upTo('altitude', 4094),
  maneuver: nonZero('manoeuvre'),
  epfd: nonZero('fixDevice'),
  imo: nonZero('imo'),
  shiptype: nonZero('shipType'),
  aid_type: nonZero('aidType'),
  draught: nonZero('draught', 10),
  year: { ours: 'year', unavailable: outside(1, 9999) },
  month: { ours: 'month', unavailable: outside(1, 12) },
  day: nonZero('day'),
  hour: upTo('hour', 23),
  minute: upTo('minute', 59),
  second: upTo('second', 59),
  mmsi1: nonZero('mmsi1'),
  mmsi2: nonZero('mmsi2'),
  mmsi3: nonZero('mmsi3'),
  mmsi4: nonZero('mmsi4'),
  type1_1: nonZero('requestedType1'),
  type1_2: nonZero('requestedType1b'),
  type2_1: nonZero('requestedType2'),
  zonesize: { ours: 'zoneSize', bias: 1 },
};

const MET_HYDRO: Record<string, Rule> = {
  ...coordinates(60_000),
  wspeed: upTo('windSpeed', 126),
  wgust: upTo('windGust', 126),
  wdir: upTo('windDirection', 359),
  wgustdir: upTo('windGustDirection', 359),
  humidity: upTo('humidity', 100),
  pressuretend: upTo('airPressureTrend', 2),
  leveltrend: upTo('waterLevelTrend', 2),
  cspeed: upTo('currentSpeed', 251, 10),
  cdir: upTo('currentDirection', 359),
  cspeed2: upTo('currentSpeed2', 251, 10),
  cdir2: upTo('currentDirection2', 359),
  cdepth2: upTo('currentDepth2', 30),
  cspeed3: upTo('currentSpeed3', 251, 10),
  cdir3: upTo('currentDirection3', 359),
  cdepth3: upTo('currentDepth3', 30),
  waveheight: upTo('waveHeight', 251, 10),
  waveperiod: upTo('wavePeriod', 60),
  wavedir: upTo('waveDirection', 359),
  swellheight: upTo('swellHeight', 251, 10),
  swellperiod: upTo('swellPeriod', 60),
  swelldir: upTo('swellDirection', 359),
  seastate: upTo('seaState', 12),
  preciptype: upTo('precipitation', 6),
  salinity: upTo('salinity', 501, 10),
  ice: upTo('ice', 1),
};

/** By message type, or by our name for the application. */
const SPECIAL: Record<string, Record<string, Rule>> = {
  5: Object.fromEntries(
    ['Month', 'Day', 'Hour', 'Minute'].map((part) => [
      part.toLowerCase(),
      { ...GENERAL[part.toLowerCase()], ours: `eta${part}` },
    ]),
  ),
  9: { speed: upTo('speedOverGround', 1022) },
  17: coordinates(600),
  22: coordinates(600),
  23: { ...coordinates(600), shiptype: { ours: 'targetShipType' } },
  27: { ...coordinates(600), speed: upTo('speedOverGround', 62), course: upTo('courseOverGround', 359) },
  'legacy-met-hydro': {
    ...MET_HYDRO,
    airtemp: upTo('airTemperature', 1200, 10, -600),
    dewpoint: upTo('dewPoint', 700, 10, -200),
    pressure: upTo('airPressure', 400, 1, 800),
    visibility: upTo('visibility', 250, 10),
    waterlevel: upTo('waterLevel', 400, 10, -100),
    watertemp: upTo('waterTemperature', 600, 10, -100),
  },
  'met-hydro': {
    ...MET_HYDRO,
    airtemp: tenths('airTemperature', -600, 600),
    dewpoint: tenths('dewPoint', -200, 500),
    pressure: upTo('airPressure', 402, 1, 799),
    visibility: upTo('visibility', 126, 10),
    waterlevel: upTo('waterLevel', 4000, 100, -1000),
    watertemp: tenths('waterTemperature', -100, 500),
  },
  'inland-static-data': {
    length: tenths('length', 1, 8000),
    beam: tenths('beam', 1, 1000),
    shiptype: nonZero('inlandShipType'),
    hazard: upTo('hazardousCargo', 4),
    draught: { ours: 'draught', per: 100, unavailable: outside(1, 2000) },
    loaded: { ours: 'loadStatus', unavailable: outside(1, 2) },
  },
  'aid-monitoring': {
    ana_int: nonZero('supplyVoltage', 20),
    ana_ext1: nonZero('externalVoltage1', 20),
    ana_ext2: nonZero('externalVoltage2', 20),
  },
};

/** The rule for one of a peer's keys, in a message that we decoded as `ours`. */
export function ruleFor(key: string, ours: Fields): Rule {
  const [, stem = '', number] = /^([a-z]+)(\d)$/.exec(key) ?? [];
  const name =
    RENAMED[key] ??
    (NUMBERED[stem]
      ? NUMBERED[stem] + number
      : key.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()));
  return SPECIAL[(ours.application ?? ours.messageType) as string]?.[key] ?? GENERAL[key] ?? { ours: name };
}

/** The keys of an unscaled record whose values differ from ours. */
export function differingKeys(ours: Fields, theirs: Fields): string[] {
  const isBlank = ['to_bow', 'to_stern', 'to_port', 'to_starboard'].every((key) => theirs[key] === 0);
  return Object.keys(theirs).filter((key) => {
    const raw = theirs[key];
    if (key === 'turn') return !turnAgrees(ours, raw as number);
    const { ours: name, per = 1, bias = 0, unavailable } = ruleFor(key, ours);
    const value = ours[name];
    if (typeof raw === 'string') return value !== (raw.trim() || (key === 'data' ? '' : null));
    if (typeof raw !== 'number') return value !== raw;
    if (unavailable?.(raw) || (isBlank && key.startsWith('to_'))) return value !== null;
    return value === null || !(Math.abs(Number(value) - (raw + bias) / per) < 1e-6);
  });
}

function turnAgrees({ rateOfTurn, turning }: Fields, raw: number): boolean {
  if (Math.abs(raw) >= 127)
    return rateOfTurn === null && turning === { 127: 'starboard', '-127': 'port' }[raw];
  return (
    typeof rateOfTurn === 'number' && Math.abs(rateOfTurn - Math.sign(raw) * (raw / 4.733) ** 2) <= 0.005
  );
}

/** Spells out a difference that has no known reason. */
export function unexplained(key: string, ours: Fields, theirs: Fields): string {
  const values = [ours[ruleFor(key, ours).ours], theirs[key]];
  return `unexplained: type ${ours.messageType as number}, ${key}: ${JSON.stringify(values)}`;
}
