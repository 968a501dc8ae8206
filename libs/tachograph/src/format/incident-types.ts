/** By type code, from 1. */
const EVENTS = [
  'INVALID_CARD',
  'CARD_CONFLICT',
  'TIME_OVERLAP',
  'DRIVING_WITHOUT_CARD',
  'CARD_INSERTED_WHILE_DRIVING',
  'CARD_NOT_CLOSED',
  'OVERSPEED',
  'POWER_CUT',
  'MOTION_DATA_ERROR',
  'MOTION_CONFLICT',
  'TIME_CONFLICT',
  'REMOTE_COMMUNICATION_ERROR',
  'NO_GNSS_POSITION',
  'EXTERNAL_GNSS_ERROR',
  'GNSS_ANOMALY',
];

/** By the code's high nibble, from 1. */
const GROUPS = ['UNIT_SECURITY_BREACH', 'SENSOR_SECURITY_BREACH', 'EQUIPMENT_FAULT', 'CARD_FAULT'];

/** The name of an event's or a fault's type code. */
export function incidentName(type: number): string {
  if (type >= 0x80) return 'MANUFACTURER_SPECIFIC';
  return EVENTS[type - 1] ?? GROUPS[(type >> 4) - 1] ?? 'OTHER';
}

export function incidentType(name: 'DRIVING_WITHOUT_CARD' | 'OVERSPEED' | 'POWER_CUT'): number {
  return EVENTS.indexOf(name) + 1;
}
