import { readFileSync } from 'node:fs';
import { AisDecoder } from '@trimodal/ais';
import { encodeMessage, generateTraffic } from '@trimodal/ais/generate';
import { describeWithSharedData, SEEDED, sharedData } from '@trimodal/testing';
import fc from 'fast-check';
import { identify } from './identity';
import { merge } from './merge';

const NOON = Date.parse('2026-05-04T12:00:00Z');
const at = (seconds) => new Date(NOON + seconds * 1000).toISOString();
const decode = (lines) => new AisDecoder().decode({ value: lines.join('\n') }).messages;

/** Through the encoder and the decoder, so that a message has every field that a real one has. */
const heard = (seconds, messageType, fields = {}) =>
  decode(encodeMessage({ mmsi: 219004321, messageType, receivedAt: at(seconds), ...fields }))[0];

const steps = (...messages) =>
  messages.reduce((all, message) => [...all, merge(all.at(-1)?.state, message)], []);
const trackOf = (...messages) => steps(...messages).at(-1).state.track;

const HERE = { latitude: 56.5, longitude: 11.25 };
const NEARBY = { latitude: 56.51, longitude: 11.25 };
const FAR = { latitude: 10, longitude: -30 };
const MOVING = { speedOverGround: 12.5, courseOverGround: 90, heading: 91 };
const SIZE = { toBow: 120, toStern: 25, toPort: 9, toStarboard: 0 };

describe('data merge', () => {
  it('adds types 1 and 5 up to one track', () => {
    const voyage = { shipName: 'NORTH TERN', imo: 9312456, draught: 7.4, destination: 'DKAAR', ...SIZE };

    expect(trackOf(heard(0, 1, { ...HERE, ...MOVING }), heard(5, 5, voyage))).toMatchObject({
      ...HERE,
      ...MOVING,
      ...voyage,
      version: 2,
      messageType: 5,
      kind: 'CLASS_A',
      flagState: 'DK',
      firstSeen: at(0),
      lastSeen: at(5),
      positionAt: at(0),
    });
  });

  it('adds 24B, 18 and 24A up, and takes the class from the 18 alone', () => {
    const [partB, , all] = steps(
      heard(0, 24, { partNumber: 1, callSign: 'OX12', shipType: 36, ...SIZE }),
      heard(1, 18, HERE),
      heard(2, 24, { partNumber: 0, shipName: 'PLOVER' }),
    );

    expect(partB.state.track.kind).toBe('UNKNOWN');
    expect(all.state.track).toMatchObject({
      ...HERE,
      ...SIZE,
      callSign: 'OX12',
      shipName: 'PLOVER',
      kind: 'CLASS_B',
    });
  });

  it('lets no unavailable static data erase what is known', () => {
    const known = {
      shipName: 'TERN',
      callSign: 'OX1',
      imo: 9312456,
      shipType: 70,
      draught: 7.4,
      etaMonth: 5,
      ...SIZE,
    };

    expect(trackOf(heard(0, 5, known), heard(1, 5, { destination: 'OSLO' }))).toMatchObject({
      ...known,
      destination: 'OSLO',
    });
  });

  it('replaces speed, course and heading together, and keeps the position of the report before', () => {
    expect(trackOf(heard(0, 1, { ...HERE, ...MOVING }), heard(9, 1, { speedOverGround: 0 }))).toMatchObject({
      ...HERE,
      positionAt: at(0),
      speedOverGround: 0,
      courseOverGround: null,
      heading: null,
    });
  });

  it('keeps the speed when a ship answers a time inquiry', () => {
    expect(trackOf(heard(0, 1, { ...HERE, ...MOVING }), heard(9, 11, NEARBY))).toMatchObject({
      ...NEARBY,
      ...MOVING,
    });
  });

  it('lets an older message fill gaps but overwrite nothing', () => {
    const track = trackOf(
      heard(60, 5, { shipName: 'NEW' }),
      heard(61, 1, { ...HERE, ...MOVING }),
      heard(0, 5, { shipName: 'OLD', callSign: 'OX1' }),
      heard(1, 18, { ...NEARBY, speedOverGround: 1 }),
    );

    expect(track).toMatchObject({
      ...HERE,
      ...MOVING,
      shipName: 'NEW',
      callSign: 'OX1',
      messageType: 1,
      kind: 'CLASS_A',
    });
    expect(track).toMatchObject({ firstSeen: at(0), lastSeen: at(61), version: 4 });
  });

  it("takes an inland ship's data from its binary message", () => {
    const inland = heard(0, 8, { application: 'inland-static-data', eni: '04801234', length: 110 });

    expect(trackOf(inland)).toMatchObject({ eni: '04801234', length: 110 });
  });

  it.each([
    [8, { application: 'met-hydro', ...FAR }],
    [17, FAR],
    [23, { targetShipType: 30 }],
  ])('takes nothing from a type %i that speaks of something else', (type, fields) => {
    const message = heard(1, type, fields);

    expect(message).toMatchObject(fields);
    expect(trackOf(heard(0, 4, HERE), message)).toMatchObject({ ...HERE, shipType: null, messageType: type });
  });

  it('gives the same track in whatever order messages arrive, and changes no earlier state', () => {
    const traffic = generateTraffic({ ships: 1, startMs: NOON, seed: 3 }).take(60).toArray();
    const messages = decode([...new Map(traffic.map(({ atMs, lines }) => [atMs, lines])).values()].flat());
    const inOrder = trackOf(...messages);

    return fc.assert(
      fc.property(fc.shuffledSubarray(messages, { minLength: messages.length }), (shuffled) => {
        const all = steps(...shuffled);
        expect(all.at(-1).state.track).toEqual(inOrder);
        expect(all[0].state).toEqual(merge(undefined, shuffled[0]).state);
      }),
      SEEDED,
    );
  });
});

describe('positions', () => {
  it('lets type 27 replace a fine position only after ten minutes', () => {
    const coarse = { latitude: 56.6, longitude: 11.3, speedOverGround: 12 };
    const [, early, late] = steps(
      heard(0, 1, { ...HERE, ...MOVING }),
      heard(599, 27, coarse),
      heard(600, 27, coarse),
    );

    expect(early).toMatchObject({
      waypoint: undefined,
      state: { track: { ...HERE, ...MOVING, messageType: 27 } },
    });
    expect(late.state.track).toMatchObject({ ...coarse, heading: null });
  });

  it.each([
    ['a glitch', [HERE, FAR, NEARBY], [false, true, false]],
    ['a real move', [HERE, FAR, FAR, FAR], [false, true, false, false]],
    ['two glitches', [HERE, FAR, { latitude: 0, longitude: 0 }, HERE], [false, true, true, false]],
    [
      'the antimeridian',
      [
        { latitude: 0, longitude: 179.999 },
        { latitude: 0, longitude: -179.999 },
      ],
      [false, false],
    ],
  ])('flags only impossible jumps: %s', (_name, positions, jumps) => {
    const all = steps(...positions.map((position, index) => heard(10 * index, 1, position)));

    expect(all.map(({ state }) => state.track.positionJump)).toEqual(jumps);
    expect(all.map(({ waypoint }) => !waypoint)).toEqual(jumps);
    expect(all.at(-1).state.track).toMatchObject(positions.at(-1));
  });

  it('allows an aircraft what it allows no ship', () => {
    const hop = (type) =>
      trackOf(heard(0, type, HERE), heard(120, type, { ...HERE, latitude: 56.7 })).positionJump;

    expect([hop(9), hop(1)]).toEqual([false, true]);
  });
});

describe('distress', () => {
  const sart = (seconds, navigationStatus) =>
    heard(seconds, 1, { mmsi: 970012345, navigationStatus, ...HERE });
  const alerts = (...messages) => steps(...messages).map(({ distress }) => distress);

  it('alerts once for each activation', () => {
    const text = heard(61, 14, { mmsi: 970012345, text: 'SART ACTIVE' });

    expect(alerts(sart(0, 14), sart(60, 14), text, sart(7200, 14))).toEqual([
      'active',
      undefined,
      undefined,
      'active',
    ]);
    expect(trackOf(sart(0, 14)).kind).toBe('SART');
  });

  it('lets no test hide the emergency that follows it', () => {
    expect(alerts(sart(0, 15), sart(2, 15), sart(60, 14), sart(62, 15))).toEqual([
      'test',
      undefined,
      'active',
      undefined,
    ]);
  });

  it('raises none for a ship', () => {
    expect(alerts(heard(0, 1, { navigationStatus: 14 }))).toEqual([undefined]);
  });
});

describe('identity', () => {
  it.each([
    [219004321, 'UNKNOWN', 'DK'],
    [2574321, 'BASE_STATION', 'NO'],
    [111257501, 'SAR_AIRCRAFT', 'NO'],
    [992354321, 'AID_TO_NAVIGATION', 'GB'],
    [982351234, 'UNKNOWN', 'GB'],
    [972000001, 'MOB', null],
    [974123456, 'EPIRB', null],
  ])('reads %i as %s of %s', (mmsi, kind, flagState) => {
    expect(identify(mmsi)).toEqual({ kind, flagState, junkIdentity: false });
  });

  it.each([0, 1, 3638, 111111111, 123456789, 222222222, 219000000, 999999999, 1073741823])(
    'flags %i as junk',
    (mmsi) => {
      expect(identify(mmsi)).toMatchObject({ junkIdentity: true, flagState: null });
    },
  );
});

describeWithSharedData('cases from bug reports', () => {
  const cases = readFileSync(sharedData('sea/cases.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

  it.each(cases.filter(({ name }) => name.startsWith('track-')))(
    '$name',
    ({ lines, expect: { messages, ...track } }) => {
      expect(trackOf(...decode(lines))).toMatchObject({ ...track, version: messages });
    },
  );
});
