// Generated from ./layout by `npm run generate`. Do not edit.

/** A decoded AIS message. Null stands for "not available". */
export type AisMessage =
  | PositionReport
  | BaseStationReport
  | StaticAndVoyageData
  | AddressedBinary
  | Acknowledgement
  | BroadcastBinary
  | AircraftPositionReport
  | TimeInquiry
  | AddressedSafetyText
  | BroadcastSafetyText
  | Interrogation
  | AssignmentCommand
  | GnssCorrections
  | ClassBPositionReport
  | ExtendedClassBReport
  | SlotReservation
  | AidToNavigationReport
  | RegionalChannelManagement
  | AddressedChannelManagement
  | GroupAssignment
  | StaticDataPartA
  | AuxiliaryCraftPartB
  | StaticDataPartB
  | BroadcastSingleSlotData
  | BroadcastSingleSlotBinary
  | AddressedSingleSlotData
  | AddressedSingleSlotBinary
  | BroadcastMultiSlotData
  | BroadcastMultiSlotBinary
  | AddressedMultiSlotData
  | AddressedMultiSlotBinary
  | LongRangeReport
  | LaterMessage;

/** What the data of a binary message says. */
export type Application =
  | UnknownApplication
  | LegacyMetHydro
  | MetHydro
  | AreaNotice
  | PersonsOnBoard
  | InlandStaticData
  | InlandPersonsOnBoard
  | AidMonitoring;

/** A part of an area notice. */
export type SubArea =
  | CircleArea
  | RectangleArea
  | SectorArea
  | PolylineArea
  | PolygonArea
  | AreaText
  | ReservedArea;

/** What every message has. */
export interface MessageHeader {
  /** How often the message has been repeated. */
  repeatIndicator: number;
  /** The sender. Pad it to nine digits to read its class and country. */
  mmsi: number;
  /** ISO 8601 in UTC: the line's own time, else the record's. Null only for a file without times. */
  receivedAt: string | null;
  /** Present when the line's time lay over five minutes ahead, so that the record's took its place. */
  timeCorrected?: true;
  /** The receiver: the line's station, else the record's key. */
  source: string | null;
  /** The radio channel, A or B. */
  channel: string | null;
  /** A VDO sentence: the receiving station speaks of itself. */
  ownStation: boolean;
}

/** Data that was not decoded. */
export interface UnknownApplication {
  application: null;
}

/** Class A position report. */
export interface PositionReport extends MessageHeader {
  /** The ITU-R M.1371 message type. */
  messageType: 1 | 2 | 3;
  /** 0 under engine, 1 at anchor, 5 moored, 7 fishing, 8 sailing, 14 distress device, 15 undefined, and so on. */
  navigationStatus: number;
  /** Degrees a minute, positive to starboard. */
  rateOfTurn: number | null;
  /** Present when a ship without a turn indicator turns by over 10 degrees a minute. */
  turning?: 'starboard' | 'port';
  /** Knots; 102.2 means that or more. */
  speedOverGround: number | null;
  /** The position is good to 10 m. */
  positionAccurate: boolean;
  /** Degrees east. */
  longitude: number | null;
  /** Degrees north. */
  latitude: number | null;
  /** Degrees from true north. */
  courseOverGround: number | null;
  /** Degrees from true north. */
  heading: number | null;
  /** The UTC second of the fix. */
  second: number | null;
  /** Present when the position does not come from a working receiver. */
  positioning?: 'manual' | 'dead-reckoning' | 'inoperative';
  /** 1 no special manoeuvre, 2 special manoeuvre (inland: the blue sign). */
  manoeuvre: number | null;
  /** Receiver autonomous integrity monitoring is in use. */
  raim: boolean;
  /** The communication state, as sent. */
  radioStatus: number | null;
}

/** Base station report, or an answer to a time inquiry. */
export interface BaseStationReport extends MessageHeader {
  /** The ITU-R M.1371 message type. */
  messageType: 4 | 11;
  /** Year. */
  year: number | null;
  /** Month, 1 to 12. */
  month: number | null;
  /** Day of the month. */
  day: number | null;
  /** Hour, UTC. */
  hour: number | null;
  /** Minute. */
  minute: number | null;
  /** Second. */
  second: number | null;
  /** The position is good to 10 m. */
  positionAccurate: boolean;
  /** Degrees east. */
  longitude: number | null;
  /** Degrees north. */
  latitude: number | null;
  /** 1 GPS, 2 GLONASS, 3 both, 4 Loran-C, 5 Chayka, 6 integrated, 7 surveyed, 8 Galileo, 15 internal. */
  fixDevice: number | null;
  /** Class A stations are asked to send type 27. */
  longRangeRequested: boolean;
  /** Receiver autonomous integrity monitoring is in use. */
  raim: boolean;
  /** The communication state, as sent. */
  radioStatus: number | null;
}

/** Class A static and voyage data. */
export interface StaticAndVoyageData extends MessageHeader {
  /** The ITU-R M.1371 message type. */
  messageType: 5;
  /** 0 for M.1371-1, 1 for M.1371-3, 2 for M.1371-5. */
  aisVersion: number;
  /** The IMO number. */
  imo: number | null;
  /** The radio call sign. */
  callSign: string | null;
  /** The name. */
  shipName: string | null;
  /** Ship and cargo: 30 fishing, 6x passenger, 7x cargo, 8x tanker, and so on. */
  shipType: number | null;
  /** Metres from the antenna to the bow; 511 means that or more. */
  toBow: number | null;
  /** Metres from the antenna to the stern; 511 means that or more. */
  toStern: number | null;
  /** Metres from the antenna to port; 63 means that or more. */
  toPort: number | null;
  /** Metres from the antenna to starboard; 63 means that or more. */
  toStarboard: number | null;
  /** 1 GPS, 2 GLONASS, 3 both, 4 Loran-C, 5 Chayka, 6 integrated, 7 surveyed, 8 Galileo, 15 internal. */
  fixDevice: number | null;
  /** Month, 1 to 12. */
  etaMonth: number | null;
  /** Day of the month. */
  etaDay: number | null;
  /** Hour, UTC. */
  etaHour: number | null;
  /** Minute. */
  etaMinute: number | null;
  /** Metres; 25.5 means that or more. */
  draught: number | null;
  /** As the crew typed it. */
  destination: string | null;
  /** The DTE flag: no display or keyboard is ready. */
  noDataTerminal: boolean | null;
}

/** Addressed binary message. */
export type AddressedBinary = MessageHeader & Application & {
  /** The ITU-R M.1371 message type. */
  messageType: 6;
  /** Repeated by the acknowledgement. */
  sequenceNumber: number;
  /** The station addressed. */
  destinationMmsi: number;
  /** This is not the first attempt. */
  retransmitted: boolean;
  /** The designated area code. */
  dac: number;
  /** The function identifier. */
  fi: number;
  /** The length of the data. */
  dataBits: number;
  /** The data in hexadecimal, filled with zeros to whole bytes. */
  data: string;
};

/** Acknowledgement of type 6 or 12. */
export interface Acknowledgement extends MessageHeader {
  /** The ITU-R M.1371 message type. */
  messageType: 7 | 13;
  /** A station addressed. */
  mmsi1: number | null;
  /** That of the message acknowledged. */
  sequenceNumber1: number | null;
  /** A station addressed. */
  mmsi2: number | null;
  /** That of the message acknowledged. */
  sequenceNumber2: number | null;
  /** A station addressed. */
  mmsi3: number | null;
  /** That of the message acknowledged. */
  sequenceNumber3: number | null;
  /** A station addressed. */
  mmsi4: number | null;
  /** That of the message acknowledged. */
  sequenceNumber4: number | null;
}

/** Broadcast binary message. */
export type BroadcastBinary = MessageHeader & Application & {
  /** The ITU-R M.1371 message type. */
  messageType: 8;
  /** The designated area code. */
  dac: number;
  /** The function identifier. */
  fi: number;
  /** The length of the data. */
  dataBits: number;
  /** The data in hexadecimal, filled with zeros to whole bytes. */
  data: string;
};

/** Position of a search and rescue aircraft. */
export interface AircraftPositionReport extends MessageHeader {
  /** The ITU-R M.1371 message type. */
  messageType: 9;
  /** Metres; 4094 means that or more. */
  altitude: number | null;
  /** Whole knots; 1022 means that or more. */
  speedOverGround: number | null;
  /** The position is good to 10 m. */
  positionAccurate: boolean;
  /** Degrees east. */
  longitude: number | null;
  /** Degrees north. */
  latitude: number | null;
  /** Degrees from true north. */
  courseOverGround: number | null;
  /** The UTC second of the fix. */
  second: number | null;
  /** Present when the position does not come from a working receiver. */
  positioning?: 'manual' | 'dead-reckoning' | 'inoperative';
  /** The altitude comes from a barometer, not from satellites. */
  barometricAltitude: boolean;
  /** Bits reserved for regional use. */
  regional: number;
  /** The DTE flag: no display or keyboard is ready. */
  noDataTerminal: boolean;
  /** The station works in assigned mode. */
  assigned: boolean;
  /** Receiver autonomous integrity monitoring is in use. */
  raim: boolean;
  /** The communication state, as sent. Its top bit is set for ITDMA. */
  radioStatus: number | null;
}

/** Time inquiry. */
export interface TimeInquiry extends MessageHeader {
  /** The ITU-R M.1371 message type. */
  messageType: 10;
  /** The station addressed. */
  destinationMmsi: number;
}

/** Addressed safety text. */
export interface AddressedSafetyText extends MessageHeader {
  /** The ITU-R M.1371 message type. */
  messageType: 12;
  /** Repeated by the acknowledgement. */
  sequenceNumber: number;
  /** The station addressed. */
  destinationMmsi: number;
  /** This is not the first attempt. */
  retransmitted: boolean;
  /** The text. */
  text: string | null;
}

/** Broadcast safety text. */
export interface BroadcastSafetyText extends MessageHeader {
  /** The ITU-R M.1371 message type. */
  messageType: 14;
  /** The text. */
  text: string | null;
}

/** Interrogation. */
export interface Interrogation extends MessageHeader {
  /** The ITU-R M.1371 message type. */
  messageType: 15;
  /** A station addressed. */
  mmsi1: number | null;
  /** The message type asked for. */
  requestedType1: number | null;
  /** The slot in which to answer. */
  slotOffset1: number;
  /** The message type asked for. */
  requestedType1b: number | null;
  /** The slot in which to answer. */
  slotOffset1b: number | null;
  /** A station addressed. */
  mmsi2: number | null;
  /** The message type asked for. */
  requestedType2: number | null;
  /** The slot in which to answer. */
  slotOffset2: number | null;
}

/** Assigned mode command. */
export interface AssignmentCommand extends MessageHeader {
  /** The ITU-R M.1371 message type. */
  messageType: 16;
  /** A station addressed. */
  mmsi1: number | null;
  /** Slots to the first one assigned; with increment 0, reports in 10 minutes. */
  slotOffset1: number;
  /** The step to the next slot assigned. */
  increment1: number;
  /** A station addressed. */
  mmsi2: number | null;
  /** Slots to the first one assigned; with increment 0, reports in 10 minutes. */
  slotOffset2: number | null;
  /** The step to the next slot assigned. */
  increment2: number | null;
}

/** Differential corrections, with the place of their reference station. */
export interface GnssCorrections extends MessageHeader {
  /** The ITU-R M.1371 message type. */
  messageType: 17;
  /** Degrees east. */
  longitude: number | null;
  /** Degrees north. */
  latitude: number | null;
  /** The length of the data. */
  dataBits: number;
  /** The data in hexadecimal, filled with zeros to whole bytes. */
  data: string;
}

/** Class B position report. */
export interface ClassBPositionReport extends MessageHeader {
  /** The ITU-R M.1371 message type. */
  messageType: 18;
  /** Bits reserved for regional use. */
  reserved: number;
  /** Knots; 102.2 means that or more. */
  speedOverGround: number | null;
  /** The position is good to 10 m. */
  positionAccurate: boolean;
  /** Degrees east. */
  longitude: number | null;
  /** Degrees north. */
  latitude: number | null;
  /** Degrees from true north. */
  courseOverGround: number | null;
  /** Degrees from true north. */
  heading: number | null;
  /** The UTC second of the fix. */
  second: number | null;
  /** Present when the position does not come from a working receiver. */
  positioning?: 'manual' | 'dead-reckoning' | 'inoperative';
  /** Bits reserved for regional use. */
  regional: number;
  /** A carrier-sense unit, not a self-organising one. */
  carrierSense: boolean;
  /** It can show types 12 and 14. */
  hasDisplay: boolean;
  /** It has digital selective calling. */
  hasDsc: boolean;
  /** It can use the whole marine band. */
  wholeBand: boolean;
  /** It obeys type 22. */
  acceptsChannelManagement: boolean;
  /** The station works in assigned mode. */
  assigned: boolean;
  /** Receiver autonomous integrity monitoring is in use. */
  raim: boolean;
  /** The communication state, as sent. Its top bit is set for ITDMA. */
  radioStatus: number | null;
}

/** Class B position with static data. */
export interface ExtendedClassBReport extends MessageHeader {
  /** The ITU-R M.1371 message type. */
  messageType: 19;
  /** Bits reserved for regional use. */
  reserved: number;
  /** Knots; 102.2 means that or more. */
  speedOverGround: number | null;
  /** The position is good to 10 m. */
  positionAccurate: boolean;
  /** Degrees east. */
  longitude: number | null;
  /** Degrees north. */
  latitude: number | null;
  /** Degrees from true north. */
  courseOverGround: number | null;
  /** Degrees from true north. */
  heading: number | null;
  /** The UTC second of the fix. */
  second: number | null;
  /** Present when the position does not come from a working receiver. */
  positioning?: 'manual' | 'dead-reckoning' | 'inoperative';
  /** Bits reserved for regional use. */
  regional: number;
  /** The name. */
  shipName: string | null;
  /** Ship and cargo: 30 fishing, 6x passenger, 7x cargo, 8x tanker, and so on. */
  shipType: number | null;
  /** Metres from the antenna to the bow; 511 means that or more. */
  toBow: number | null;
  /** Metres from the antenna to the stern; 511 means that or more. */
  toStern: number | null;
  /** Metres from the antenna to port; 63 means that or more. */
  toPort: number | null;
  /** Metres from the antenna to starboard; 63 means that or more. */
  toStarboard: number | null;
  /** 1 GPS, 2 GLONASS, 3 both, 4 Loran-C, 5 Chayka, 6 integrated, 7 surveyed, 8 Galileo, 15 internal. */
  fixDevice: number | null;
  /** Receiver autonomous integrity monitoring is in use. */
  raim: boolean | null;
  /** The DTE flag: no display or keyboard is ready. */
  noDataTerminal: boolean | null;
  /** The station works in assigned mode. */
  assigned: boolean | null;
}

/** Data link management. */
export interface SlotReservation extends MessageHeader {
  /** The ITU-R M.1371 message type. */
  messageType: 20;
  /** Slots to the first one reserved. */
  slotOffset1: number;
  /** Consecutive slots reserved. */
  slotCount1: number;
  /** Minutes. */
  timeout1: number;
  /** Slots to the next block. */
  increment1: number;
  /** Slots to the first one reserved. */
  slotOffset2: number | null;
  /** Consecutive slots reserved. */
  slotCount2: number | null;
  /** Minutes. */
  timeout2: number | null;
  /** Slots to the next block. */
  increment2: number | null;
  /** Slots to the first one reserved. */
  slotOffset3: number | null;
  /** Consecutive slots reserved. */
  slotCount3: number | null;
  /** Minutes. */
  timeout3: number | null;
  /** Slots to the next block. */
  increment3: number | null;
  /** Slots to the first one reserved. */
  slotOffset4: number | null;
  /** Consecutive slots reserved. */
  slotCount4: number | null;
  /** Minutes. */
  timeout4: number | null;
  /** Slots to the next block. */
  increment4: number | null;
}

/** Aid to navigation. */
export interface AidToNavigationReport extends MessageHeader {
  /** The ITU-R M.1371 message type. */
  messageType: 21;
  /** 1 reference point, 2 racon, 3 structure, 5 to 19 fixed marks, 20 to 31 floating marks. */
  aidType: number | null;
  /** The name, with its extension. */
  shipName: string | null;
  /** The position is good to 10 m. */
  positionAccurate: boolean;
  /** Degrees east. */
  longitude: number | null;
  /** Degrees north. */
  latitude: number | null;
  /** Metres from the antenna to the bow; 511 means that or more. */
  toBow: number | null;
  /** Metres from the antenna to the stern; 511 means that or more. */
  toStern: number | null;
  /** Metres from the antenna to port; 63 means that or more. */
  toPort: number | null;
  /** Metres from the antenna to starboard; 63 means that or more. */
  toStarboard: number | null;
  /** 1 GPS, 2 GLONASS, 3 both, 4 Loran-C, 5 Chayka, 6 integrated, 7 surveyed, 8 Galileo, 15 internal. */
  fixDevice: number | null;
  /** The UTC second of the fix. */
  second: number | null;
  /** Present when the position does not come from a working receiver. */
  positioning?: 'manual' | 'dead-reckoning' | 'inoperative';
  /** A floating aid has left its place. */
  offPosition: boolean;
  /** Bits reserved for regional use. */
  regional: number | null;
  /** Receiver autonomous integrity monitoring is in use. */
  raim: boolean | null;
  /** Nothing is physically there. */
  virtualAid: boolean | null;
  /** The station works in assigned mode. */
  assigned: boolean | null;
}

/** Channel management for a region. */
export interface RegionalChannelManagement extends MessageHeader {
  /** The ITU-R M.1371 message type. */
  messageType: 22;
  /** The ITU-R M.1084 number of channel A. */
  channelA: number;
  /** The ITU-R M.1084 number of channel B. */
  channelB: number;
  /** Transmit on: 0 both channels, 1 A only, 2 B only. */
  transmitMode: number;
  /** Transmit at low power. */
  lowPower: boolean;
  /** Degrees east. */
  northEastLongitude: number | null;
  /** Degrees north. */
  northEastLatitude: number | null;
  /** Degrees east. */
  southWestLongitude: number | null;
  /** Degrees north. */
  southWestLatitude: number | null;
  /** For named stations, not for a region. */
  addressed: false;
  /** Channel A is 12.5 kHz wide. */
  narrowBandA: boolean;
  /** Channel B is 12.5 kHz wide. */
  narrowBandB: boolean;
  /** The width of the transitional zone, in nautical miles. */
  zoneSize: number;
}

/** Channel management for stations. */
export interface AddressedChannelManagement extends MessageHeader {
  /** The ITU-R M.1371 message type. */
  messageType: 22;
  /** The ITU-R M.1084 number of channel A. */
  channelA: number;
  /** The ITU-R M.1084 number of channel B. */
  channelB: number;
  /** Transmit on: 0 both channels, 1 A only, 2 B only. */
  transmitMode: number;
  /** Transmit at low power. */
  lowPower: boolean;
  /** A station addressed. */
  mmsi1: number | null;
  /** A station addressed. */
  mmsi2: number | null;
  /** For named stations, not for a region. */
  addressed: true;
  /** Channel A is 12.5 kHz wide. */
  narrowBandA: boolean;
  /** Channel B is 12.5 kHz wide. */
  narrowBandB: boolean;
  /** The width of the transitional zone, in nautical miles. */
  zoneSize: number;
}

/** Group assignment command. */
export interface GroupAssignment extends MessageHeader {
  /** The ITU-R M.1371 message type. */
  messageType: 23;
  /** Degrees east. */
  northEastLongitude: number | null;
  /** Degrees north. */
  northEastLatitude: number | null;
  /** Degrees east. */
  southWestLongitude: number | null;
  /** Degrees north. */
  southWestLatitude: number | null;
  /** The kind of station meant; 0 is every mobile one. */
  stationType: number;
  /** The ship type meant; 0 is every type. */
  targetShipType: number;
  /** Transmit on: 0 both channels, 1 A only, 2 B only. */
  transmitMode: number;
  /** A code: 0 autonomous, 1 ten minutes, down to 8 five seconds, and so on. */
  reportingInterval: number;
  /** Minutes of silence. */
  quietTime: number;
}

/** Static data, part A. */
export interface StaticDataPartA extends MessageHeader {
  /** The ITU-R M.1371 message type. */
  messageType: 24;
  /** 0 for part A, 1 for part B. */
  partNumber: 0;
  /** The name. */
  shipName: string | null;
}

/** Static data, part B, of a craft that belongs to a ship (MMSI 98…). */
export interface AuxiliaryCraftPartB extends MessageHeader {
  /** The ITU-R M.1371 message type. */
  messageType: 24;
  /** 0 for part A, 1 for part B. */
  partNumber: 1;
  /** Ship and cargo: 30 fishing, 6x passenger, 7x cargo, 8x tanker, and so on. */
  shipType: number | null;
  /** The next three fields as one text, as units built before M.1371-4 send them. */
  legacyVendorId: string | null;
  /** The maker's code. */
  vendorId: string | null;
  /** The maker's model number. */
  unitModel: number;
  /** The unit's serial number. */
  serialNumber: number;
  /** The radio call sign. */
  callSign: string | null;
  /** The ship that it belongs to. */
  mothershipMmsi: number | null;
  /** 1 GPS, 2 GLONASS, 3 both, 4 Loran-C, 5 Chayka, 6 integrated, 7 surveyed, 8 Galileo, 15 internal. */
  fixDevice: number | null;
}

/** Static data, part B. */
export interface StaticDataPartB extends MessageHeader {
  /** The ITU-R M.1371 message type. */
  messageType: 24;
  /** 0 for part A, 1 for part B. */
  partNumber: 1;
  /** Ship and cargo: 30 fishing, 6x passenger, 7x cargo, 8x tanker, and so on. */
  shipType: number | null;
  /** The next three fields as one text, as units built before M.1371-4 send them. */
  legacyVendorId: string | null;
  /** The maker's code. */
  vendorId: string | null;
  /** The maker's model number. */
  unitModel: number;
  /** The unit's serial number. */
  serialNumber: number;
  /** The radio call sign. */
  callSign: string | null;
  /** Metres from the antenna to the bow; 511 means that or more. */
  toBow: number | null;
  /** Metres from the antenna to the stern; 511 means that or more. */
  toStern: number | null;
  /** Metres from the antenna to port; 63 means that or more. */
  toPort: number | null;
  /** Metres from the antenna to starboard; 63 means that or more. */
  toStarboard: number | null;
  /** 1 GPS, 2 GLONASS, 3 both, 4 Loran-C, 5 Chayka, 6 integrated, 7 surveyed, 8 Galileo, 15 internal. */
  fixDevice: number | null;
}

/** Single slot binary message, broadcast, without DAC and FI. */
export interface BroadcastSingleSlotData extends MessageHeader {
  /** The ITU-R M.1371 message type. */
  messageType: 25;
  /** For one station. */
  addressed: false;
  /** The data starts with a DAC and an FI. */
  structured: false;
  /** The length of the data. */
  dataBits: number;
  /** The data in hexadecimal, filled with zeros to whole bytes. */
  data: string;
}

/** Single slot binary message, broadcast, with DAC and FI. */
export type BroadcastSingleSlotBinary = MessageHeader & Application & {
  /** The ITU-R M.1371 message type. */
  messageType: 25;
  /** For one station. */
  addressed: false;
  /** The data starts with a DAC and an FI. */
  structured: true;
  /** The designated area code. */
  dac: number;
  /** The function identifier. */
  fi: number;
  /** The length of the data. */
  dataBits: number;
  /** The data in hexadecimal, filled with zeros to whole bytes. */
  data: string;
};

/** Single slot binary message, addressed, without DAC and FI. */
export interface AddressedSingleSlotData extends MessageHeader {
  /** The ITU-R M.1371 message type. */
  messageType: 25;
  /** For one station. */
  addressed: true;
  /** The data starts with a DAC and an FI. */
  structured: false;
  /** The station addressed. */
  destinationMmsi: number;
  /** The length of the data. */
  dataBits: number;
  /** The data in hexadecimal, filled with zeros to whole bytes. */
  data: string;
}

/** Single slot binary message, addressed, with DAC and FI. */
export type AddressedSingleSlotBinary = MessageHeader & Application & {
  /** The ITU-R M.1371 message type. */
  messageType: 25;
  /** For one station. */
  addressed: true;
  /** The data starts with a DAC and an FI. */
  structured: true;
  /** The station addressed. */
  destinationMmsi: number;
  /** The designated area code. */
  dac: number;
  /** The function identifier. */
  fi: number;
  /** The length of the data. */
  dataBits: number;
  /** The data in hexadecimal, filled with zeros to whole bytes. */
  data: string;
};

/** Multiple slot binary message, broadcast, without DAC and FI. */
export interface BroadcastMultiSlotData extends MessageHeader {
  /** The ITU-R M.1371 message type. */
  messageType: 26;
  /** For one station. */
  addressed: false;
  /** The data starts with a DAC and an FI. */
  structured: false;
  /** The length of the data. */
  dataBits: number;
  /** The data in hexadecimal, filled with zeros to whole bytes. */
  data: string;
  /** The communication state, as sent. Its top bit is set for ITDMA. */
  radioStatus: number;
}

/** Multiple slot binary message, broadcast, with DAC and FI. */
export type BroadcastMultiSlotBinary = MessageHeader & Application & {
  /** The ITU-R M.1371 message type. */
  messageType: 26;
  /** For one station. */
  addressed: false;
  /** The data starts with a DAC and an FI. */
  structured: true;
  /** The designated area code. */
  dac: number;
  /** The function identifier. */
  fi: number;
  /** The length of the data. */
  dataBits: number;
  /** The data in hexadecimal, filled with zeros to whole bytes. */
  data: string;
  /** The communication state, as sent. Its top bit is set for ITDMA. */
  radioStatus: number;
};

/** Multiple slot binary message, addressed, without DAC and FI. */
export interface AddressedMultiSlotData extends MessageHeader {
  /** The ITU-R M.1371 message type. */
  messageType: 26;
  /** For one station. */
  addressed: true;
  /** The data starts with a DAC and an FI. */
  structured: false;
  /** The station addressed. */
  destinationMmsi: number;
  /** The length of the data. */
  dataBits: number;
  /** The data in hexadecimal, filled with zeros to whole bytes. */
  data: string;
  /** The communication state, as sent. Its top bit is set for ITDMA. */
  radioStatus: number;
}

/** Multiple slot binary message, addressed, with DAC and FI. */
export type AddressedMultiSlotBinary = MessageHeader & Application & {
  /** The ITU-R M.1371 message type. */
  messageType: 26;
  /** For one station. */
  addressed: true;
  /** The data starts with a DAC and an FI. */
  structured: true;
  /** The station addressed. */
  destinationMmsi: number;
  /** The designated area code. */
  dac: number;
  /** The function identifier. */
  fi: number;
  /** The length of the data. */
  dataBits: number;
  /** The data in hexadecimal, filled with zeros to whole bytes. */
  data: string;
  /** The communication state, as sent. Its top bit is set for ITDMA. */
  radioStatus: number;
};

/** Coarse position for satellites. */
export interface LongRangeReport extends MessageHeader {
  /** The ITU-R M.1371 message type. */
  messageType: 27;
  /** The position is good to 10 m. */
  positionAccurate: boolean;
  /** Receiver autonomous integrity monitoring is in use. */
  raim: boolean;
  /** 0 under engine, 1 at anchor, 5 moored, 7 fishing, 8 sailing, 14 distress device, 15 undefined, and so on. */
  navigationStatus: number;
  /** Degrees east. */
  longitude: number | null;
  /** Degrees north. */
  latitude: number | null;
  /** Whole knots. */
  speedOverGround: number | null;
  /** Whole degrees from true north. */
  courseOverGround: number | null;
  /** The fix is over five seconds old. */
  positionDelayed: boolean | null;
}

/** A type later than M.1371-5. */
export interface LaterMessage extends MessageHeader {
  /** The ITU-R M.1371 message type. */
  messageType: 28 | 29 | 30 | 31 | 32 | 33 | 34 | 35 | 36 | 37 | 38 | 39 | 40 | 41 | 42 | 43 | 44 | 45 | 46 | 47 | 48 | 49 | 50 | 51 | 52 | 53 | 54 | 55 | 56 | 57 | 58 | 59 | 60 | 61 | 62 | 63;
  /** The length of the data. */
  dataBits: number;
  /** The data in hexadecimal, filled with zeros to whole bytes. */
  data: string;
}

/** Weather and sea state (SN/Circ.236). */
export interface LegacyMetHydro {
  /** DAC/FI 1/11. */
  application: 'legacy-met-hydro';
  /** Degrees north. */
  latitude: number | null;
  /** Degrees east. */
  longitude: number | null;
  /** Day of the month. */
  day: number | null;
  /** Hour, UTC. */
  hour: number | null;
  /** Minute. */
  minute: number | null;
  /** Knots, the mean of 10 minutes. */
  windSpeed: number | null;
  /** Knots. */
  windGust: number | null;
  /** Degrees from true north. */
  windDirection: number | null;
  /** Degrees from true north. */
  windGustDirection: number | null;
  /** Degrees Celsius. */
  airTemperature: number | null;
  /** Per cent. */
  humidity: number | null;
  /** Degrees Celsius. */
  dewPoint: number | null;
  /** Hectopascals. */
  airPressure: number | null;
  /** 0 steady, 1 falling, 2 rising. */
  airPressureTrend: number | null;
  /** Nautical miles. */
  visibility: number | null;
  /** Metres above chart datum. */
  waterLevel: number | null;
  /** 0 steady, 1 falling, 2 rising. */
  waterLevelTrend: number | null;
  /** Knots. */
  currentSpeed: number | null;
  /** Degrees from true north. */
  currentDirection: number | null;
  /** Knots. */
  currentSpeed2: number | null;
  /** Degrees from true north. */
  currentDirection2: number | null;
  /** Metres. */
  currentDepth2: number | null;
  /** Knots. */
  currentSpeed3: number | null;
  /** Degrees from true north. */
  currentDirection3: number | null;
  /** Metres. */
  currentDepth3: number | null;
  /** Metres. */
  waveHeight: number | null;
  /** Seconds. */
  wavePeriod: number | null;
  /** Degrees from true north. */
  waveDirection: number | null;
  /** Metres. */
  swellHeight: number | null;
  /** Seconds. */
  swellPeriod: number | null;
  /** Degrees from true north. */
  swellDirection: number | null;
  /** Beaufort. */
  seaState: number | null;
  /** Degrees Celsius. */
  waterTemperature: number | null;
  /** 1 rain, 2 thunderstorm, 3 freezing rain, 4 mixed or ice, 5 snow. */
  precipitation: number | null;
  /** Parts per thousand. */
  salinity: number | null;
  /** 0 no, 1 yes. */
  ice: number | null;
}

/** Weather and sea state (SN.1/Circ.289). */
export interface MetHydro {
  /** DAC/FI 1/31. */
  application: 'met-hydro';
  /** Degrees east. */
  longitude: number | null;
  /** Degrees north. */
  latitude: number | null;
  /** The position is good to 10 m. */
  positionAccurate: boolean;
  /** Day of the month. */
  day: number | null;
  /** Hour, UTC. */
  hour: number | null;
  /** Minute. */
  minute: number | null;
  /** Knots, the mean of 10 minutes. */
  windSpeed: number | null;
  /** Knots. */
  windGust: number | null;
  /** Degrees from true north. */
  windDirection: number | null;
  /** Degrees from true north. */
  windGustDirection: number | null;
  /** Degrees Celsius. */
  airTemperature: number | null;
  /** Per cent. */
  humidity: number | null;
  /** Degrees Celsius. */
  dewPoint: number | null;
  /** Hectopascals; 799 means that or less, 1201 that or more. */
  airPressure: number | null;
  /** 0 steady, 1 falling, 2 rising. */
  airPressureTrend: number | null;
  /** The visibility is beyond the instrument's range. */
  visibilityGreater: boolean;
  /** Nautical miles. */
  visibility: number | null;
  /** Metres above chart datum. */
  waterLevel: number | null;
  /** 0 steady, 1 falling, 2 rising. */
  waterLevelTrend: number | null;
  /** Knots. */
  currentSpeed: number | null;
  /** Degrees from true north. */
  currentDirection: number | null;
  /** Knots. */
  currentSpeed2: number | null;
  /** Degrees from true north. */
  currentDirection2: number | null;
  /** Metres. */
  currentDepth2: number | null;
  /** Knots. */
  currentSpeed3: number | null;
  /** Degrees from true north. */
  currentDirection3: number | null;
  /** Metres. */
  currentDepth3: number | null;
  /** Metres. */
  waveHeight: number | null;
  /** Seconds. */
  wavePeriod: number | null;
  /** Degrees from true north. */
  waveDirection: number | null;
  /** Metres. */
  swellHeight: number | null;
  /** Seconds. */
  swellPeriod: number | null;
  /** Degrees from true north. */
  swellDirection: number | null;
  /** Beaufort. */
  seaState: number | null;
  /** Degrees Celsius. */
  waterTemperature: number | null;
  /** 1 rain, 2 thunderstorm, 3 freezing rain, 4 mixed or ice, 5 snow. */
  precipitation: number | null;
  /** Parts per thousand. */
  salinity: number | null;
  /** 0 no, 1 yes. */
  ice: number | null;
}

/** Area notice. */
export interface AreaNotice {
  /** DAC/FI 1/22 or 1/23. */
  application: 'area-notice';
  /** Ties this notice to other messages of its sender. */
  linkageId: number | null;
  /** What the notice is about; 126 cancels it. */
  noticeType: number | null;
  /** Month, 1 to 12. */
  month: number | null;
  /** Day of the month. */
  day: number | null;
  /** Hour, UTC. */
  hour: number | null;
  /** Minute. */
  minute: number | null;
  /** Minutes from that start; 0 cancels the notice. */
  duration: number | null;
  /** The sub-areas, in order. */
  areas: SubArea[];
}

/** Persons on board. */
export interface PersonsOnBoard {
  /** DAC/FI 1/16 or 1/40. */
  application: 'persons-on-board';
  /** Crew included; 8191 means that or more. */
  personsOnBoard: number | null;
}

/** Inland ship static and voyage data. */
export interface InlandStaticData {
  /** DAC/FI 200/10. */
  application: 'inland-static-data';
  /** The European vessel identification number. */
  eni: string | null;
  /** Metres. */
  length: number | null;
  /** Metres. */
  beam: number | null;
  /** The ERI type of the ship or convoy. */
  inlandShipType: number | null;
  /** 0 to 3 blue cones; 4 the B flag. */
  hazardousCargo: number | null;
  /** Metres. */
  draught: number | null;
  /** As sent: the inland standard has 1 for loaded and 2 for unloaded. */
  loadStatus: number | null;
  /** The speed comes from an approved sensor. */
  speedReliable: boolean;
  /** The course comes from an approved sensor. */
  courseReliable: boolean;
  /** The heading comes from an approved sensor. */
  headingReliable: boolean;
}

/** Persons on board an inland ship. */
export interface InlandPersonsOnBoard {
  /** DAC/FI 200/55. */
  application: 'inland-persons-on-board';
  /** Crew members. */
  crew: number | null;
  /** Passengers. */
  passengers: number | null;
  /** Other personnel. */
  personnel: number | null;
}

/** Monitoring of an aid to navigation. */
export interface AidMonitoring {
  /** DAC/FI 235/10 or 250/10. */
  application: 'aid-monitoring';
  /** Volts. */
  supplyVoltage: number | null;
  /** Volts. */
  externalVoltage1: number | null;
  /** Volts. */
  externalVoltage2: number | null;
  /** 0 none fitted, 1 not monitored, 2 working, 3 faulty. */
  raconStatus: number;
  /** 0 none or not monitored, 1 on, 2 off, 3 faulty. */
  lightStatus: number;
  /** The aid is not in good health. */
  alarm: boolean;
  /** One bit for each external input. */
  digitalInputs: number;
  /** The aid has left its place. */
  offPosition: boolean;
}

/** A circle or a point. */
export interface CircleArea {
  /** The kind of sub-area. */
  shape: 'circle';
  /** Distances were sent in steps of 10 to this power. */
  scale: number;
  /** Degrees east. */
  longitude: number | null;
  /** Degrees north. */
  latitude: number | null;
  /** How many decimals of the position count. */
  precision: number;
  /** Metres; 0 for a point. */
  radius: number;
}

/** A rectangle, from its south-west corner. */
export interface RectangleArea {
  /** The kind of sub-area. */
  shape: 'rectangle';
  /** Distances were sent in steps of 10 to this power. */
  scale: number;
  /** Degrees east. */
  longitude: number | null;
  /** Degrees north. */
  latitude: number | null;
  /** How many decimals of the position count. */
  precision: number;
  /** Metres. */
  east: number;
  /** Metres. */
  north: number;
  /** Degrees by which it is turned clockwise. */
  orientation: number | null;
}

/** A sector. */
export interface SectorArea {
  /** The kind of sub-area. */
  shape: 'sector';
  /** Distances were sent in steps of 10 to this power. */
  scale: number;
  /** Degrees east. */
  longitude: number | null;
  /** Degrees north. */
  latitude: number | null;
  /** How many decimals of the position count. */
  precision: number;
  /** Metres. */
  radius: number;
  /** Degrees from true north. */
  leftBoundary: number | null;
  /** Degrees from true north. */
  rightBoundary: number | null;
}

/** A line that continues the sub-area before. */
export interface PolylineArea {
  /** The kind of sub-area. */
  shape: 'polyline';
  /** Distances were sent in steps of 10 to this power. */
  scale: number;
  /** Degrees from true north, from the point before. */
  bearing1: number | null;
  /** Metres from the point before. */
  distance1: number | null;
  /** Degrees from true north, from the point before. */
  bearing2: number | null;
  /** Metres from the point before. */
  distance2: number | null;
  /** Degrees from true north, from the point before. */
  bearing3: number | null;
  /** Metres from the point before. */
  distance3: number | null;
  /** Degrees from true north, from the point before. */
  bearing4: number | null;
  /** Metres from the point before. */
  distance4: number | null;
}

/** A polygon that continues the sub-area before. */
export interface PolygonArea {
  /** The kind of sub-area. */
  shape: 'polygon';
  /** Distances were sent in steps of 10 to this power. */
  scale: number;
  /** Degrees from true north, from the point before. */
  bearing1: number | null;
  /** Metres from the point before. */
  distance1: number | null;
  /** Degrees from true north, from the point before. */
  bearing2: number | null;
  /** Metres from the point before. */
  distance2: number | null;
  /** Degrees from true north, from the point before. */
  bearing3: number | null;
  /** Metres from the point before. */
  distance3: number | null;
  /** Degrees from true north, from the point before. */
  bearing4: number | null;
  /** Metres from the point before. */
  distance4: number | null;
}

/** A piece of text. */
export interface AreaText {
  /** The kind of sub-area. */
  shape: 'text';
  /** The text. */
  text: string | null;
}

/** A shape not yet defined. */
export interface ReservedArea {
  /** The kind of sub-area. */
  shape: 'reserved';
}
