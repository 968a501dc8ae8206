// What an MMSI and a message's type tell of a station (ITU-R M.585 and M.1371).
import type { StationKind, Track } from '@trimodal/events';
import { FLAG_STATES } from './flag-states';

/** Each form of MMSI. The group, where there is one, holds the country's digits. */
const MMSI_FORMS: [RegExp, StationKind][] = [
  [/^([2-7]\d\d)\d{6}$/, 'UNKNOWN'], // A ship: only its messages tell its class.
  [/^00([2-7]\d\d)\d{4}$/, 'BASE_STATION'],
  [/^0([2-7]\d\d)\d{5}$/, 'UNKNOWN'], // A group of ships.
  [/^111([2-7]\d\d)\d{3}$/, 'SAR_AIRCRAFT'],
  [/^8([2-7]\d\d)\d{5}$/, 'UNKNOWN'], // A handheld radio.
  [/^98([2-7]\d\d)\d{4}$/, 'UNKNOWN'], // A craft that belongs to a ship.
  [/^99([2-7]\d\d)\d{4}$/, 'AID_TO_NAVIGATION'],
  [/^970\d{6}$/, 'SART'],
  [/^972\d{6}$/, 'MOB'],
  [/^974\d{6}$/, 'EPIRB'],
  [/^979\d{6}$/, 'UNKNOWN'], // An autonomous device, such as a diver's.
];

/** Numbers that have a valid form, but that installers type in place of a real one. */
const PLACEHOLDER = /^(?:(\d)\1{8}|[2-7]\d\d0{6})$/;

/** Any station may send type 24, so it is not among these. */
const KIND_BY_MESSAGE_TYPE: Partial<Record<number, StationKind>> = {
  1: 'CLASS_A',
  2: 'CLASS_A',
  3: 'CLASS_A',
  4: 'BASE_STATION',
  5: 'CLASS_A',
  9: 'SAR_AIRCRAFT',
  18: 'CLASS_B',
  19: 'CLASS_B',
  21: 'AID_TO_NAVIGATION',
};

export function nineDigits(mmsi: number): string {
  return String(mmsi).padStart(9, '0');
}

export function identify(mmsi: number): Pick<Track, 'kind' | 'flagState' | 'junkIdentity'> {
  const digits = nineDigits(mmsi);
  const form = MMSI_FORMS.find(([pattern]) => pattern.test(digits));
  if (!form || PLACEHOLDER.test(digits)) return { kind: 'UNKNOWN', flagState: null, junkIdentity: true };
  const [pattern, kind] = form;
  return { kind, flagState: FLAG_STATES.get(pattern.exec(digits)![1]) ?? null, junkIdentity: false };
}

export function isDistressDevice(kind: StationKind): boolean {
  return kind === 'SART' || kind === 'MOB' || kind === 'EPIRB';
}

/** A message's type outranks the MMSI's form, except that distress devices send a class A ship's reports. */
export function kindProvedBy(messageType: number, soFar: StationKind): StationKind | undefined {
  return isDistressDevice(soFar) ? undefined : KIND_BY_MESSAGE_TYPE[messageType];
}
