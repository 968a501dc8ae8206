export { localTimeZone } from './local-time-zone';
export {
  cardOf,
  type DriverFindings,
  type DriverIdentity,
  type Findings,
  nameOf,
  plateOf,
  type VehicleIdentity,
} from './findings';
export { BrokenRules, gravityOf } from './infringements';
export { InfringementLetter } from './letter';
export { driverStyles } from './styles';
export { DriverHead, VehicleHead } from './heads';
export { DriverReport, VehicleReport } from './report';
export { hoursAndMinutes } from './words';
export { FileWarnings, firstWarnings, SignatureBadge } from './file-status';
