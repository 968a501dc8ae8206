// The words for the numbers of ITU-R M.1371.
import type { StationKind } from '@trimodal/events';

/** What the map tells apart by colour. Each is also a custom property in `sea.css`. */
export const GROUPS = {
  cargo: 'Cargo',
  tanker: 'Tanker',
  passenger: 'Passenger',
  fishing: 'Fishing',
  service: 'Tug, service',
  leisure: 'Leisure',
  other: 'Other, unknown',
  station: 'Aid, station',
  distress: 'Distress',
} as const;

export type Group = keyof typeof GROUPS;

export const KINDS: Record<StationKind, [string, Group?]> = {
  CLASS_A: ['Class A'],
  CLASS_B: ['Class B'],
  BASE_STATION: ['Base station', 'station'],
  AID_TO_NAVIGATION: ['Aid to navigation', 'station'],
  SAR_AIRCRAFT: ['Search and rescue aircraft', 'service'],
  SART: ['Search and rescue transmitter', 'distress'],
  MOB: ['Man-overboard device', 'distress'],
  EPIRB: ['EPIRB', 'distress'],
  UNKNOWN: ['Station'],
};

/** By the whole number, or else by its first digit: the second then names a hazard of the cargo. */
const SHIP_TYPES: Record<number, [string, Group] | undefined> = {
  2: ['Wing in ground', 'other'],
  4: ['High-speed craft', 'passenger'],
  6: ['Passenger ship', 'passenger'],
  7: ['Cargo ship', 'cargo'],
  8: ['Tanker', 'tanker'],
  30: ['Fishing vessel', 'fishing'],
  31: ['Towing vessel', 'service'],
  32: ['Towing vessel, large tow', 'service'],
  33: ['Dredger', 'service'],
  34: ['Diving vessel', 'service'],
  35: ['Military vessel', 'service'],
  36: ['Sailing vessel', 'leisure'],
  37: ['Pleasure craft', 'leisure'],
  50: ['Pilot vessel', 'service'],
  51: ['Search and rescue vessel', 'service'],
  52: ['Tug', 'service'],
  53: ['Port tender', 'service'],
  54: ['Anti-pollution vessel', 'service'],
  55: ['Law enforcement vessel', 'service'],
  58: ['Medical transport', 'service'],
};

export const NAVIGATION_STATUSES: Record<number, string | undefined> = {
  0: 'Under way using engine',
  1: 'At anchor',
  2: 'Not under command',
  3: 'Restricted manoeuvrability',
  4: 'Constrained by draught',
  5: 'Moored',
  6: 'Aground',
  7: 'Engaged in fishing',
  8: 'Under way sailing',
  11: 'Towing astern',
  12: 'Pushing or towing alongside',
  14: 'Distress device active',
};

export function classify({ kind, shipType }: { kind: StationKind; shipType?: number | null }): {
  label: string;
  group: Group;
} {
  const [kindLabel, kindGroup] = KINDS[kind];
  if (kindGroup) return { label: kindLabel, group: kindGroup };
  const type =
    shipType && shipType >= 20 ? (SHIP_TYPES[shipType] ?? SHIP_TYPES[Math.floor(shipType / 10)]) : undefined;
  return { label: type?.[0] ?? kindLabel, group: type?.[1] ?? 'other' };
}

export function formatMmsi(mmsi: number): string {
  return String(mmsi).padStart(9, '0');
}

export function nameOf({ shipName, mmsi }: { shipName?: string | null; mmsi: number }): string {
  return shipName ?? formatMmsi(mmsi);
}
