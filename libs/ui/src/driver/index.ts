export { dayOf, knownTimeZone, localTimeZone, spanOf, spanOfDays } from './calendar';
export { type Clock, clockIn } from './clock';
export {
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
export { DriverHead, DriverReport, VehicleHead, VehicleReport } from './report';
export { hoursAndMinutes } from './words';
export { FileWarnings, firstWarnings, SignatureBadge } from './file-status';
