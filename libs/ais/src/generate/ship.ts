import type { MessageDraft } from './encode';
import { type Fix, Lane, type Route } from './route';

/** Gives numbers from 0 up to 1. */
export type Random = () => number;

interface Kind {
  name: string;
  shipType: number;
  isClassA: boolean;
  metres: [number, number];
  knots: [number, number];
}

const CARGO: Kind = { name: 'CARGO', shipType: 70, isClassA: true, metres: [90, 360], knots: [11, 20] };
const TANKER: Kind = { name: 'TANKER', shipType: 80, isClassA: true, metres: [100, 330], knots: [10, 15] };
const FERRY: Kind = { name: 'FERRY', shipType: 60, isClassA: true, metres: [80, 220], knots: [16, 23] };
const TRAWLER: Kind = { name: 'TRAWLER', shipType: 30, isClassA: true, metres: [20, 60], knots: [4, 10] };
const YACHT: Kind = { name: 'YACHT', shipType: 36, isClassA: false, metres: [9, 20], knots: [4, 8] };
const LAUNCH: Kind = { name: 'LAUNCH', shipType: 37, isClassA: false, metres: [8, 24], knots: [7, 18] };

/** Ships take these in turn, so that even a fleet of two has both classes. */
const KINDS = [CARGO, YACHT, TANKER, FERRY, CARGO, TRAWLER, LAUNCH, CARGO, TANKER, CARGO];

/** Germany, Denmark, France, Britain, the Netherlands, Malta, Norway, Sweden, Panama, Singapore and Liberia. */
const COUNTRY_DIGITS = [211, 219, 227, 235, 244, 248, 257, 265, 353, 563, 636];

export const MAX_SHIPS = 900_000;

/** An invented ship, whose every report follows from the time. */
export class Ship {
  readonly mmsi: number;
  private readonly kind: Kind;
  private readonly lane: Lane;
  private readonly startMiles: number;
  private readonly knots: number;
  private readonly metres: number;

  constructor(
    private readonly index: number,
    private readonly route: Route,
    random: Random,
  ) {
    const between = ([min, max]: [number, number]): number => min + random() * (max - min);
    this.mmsi = COUNTRY_DIGITS[index % COUNTRY_DIGITS.length] * 1_000_000 + 100_000 + index;
    this.kind = KINDS[index % KINDS.length];
    this.lane = new Lane(route, [between([-1, 1]), between([-1, 1])]);
    this.startMiles = between([0, 2 * this.lane.miles]);
    this.knots = Math.round(10 * between(this.kind.knots)) / 10;
    this.metres = Math.round(between(this.kind.metres));
  }

  get secondsBetweenPositions(): number {
    return this.kind.isClassA ? 10 : 30;
  }

  positionReport(elapsedSeconds: number, second: number): MessageDraft {
    const { longitude, latitude, course } = this.fix(elapsedSeconds);
    const motion = {
      mmsi: this.mmsi,
      longitude,
      latitude,
      speedOverGround: this.knots,
      courseOverGround: course,
      second,
      positionAccurate: true,
    };
    if (!this.kind.isClassA) return { messageType: 18, ...motion, carrierSense: true };
    const navigationStatus = this.kind === TRAWLER ? 7 : 0;
    return { messageType: 1, ...motion, navigationStatus, heading: course, rateOfTurn: 0 };
  }

  staticReports(elapsedSeconds: number): MessageDraft[] {
    const { mmsi, metres, index } = this;
    const shipName = `DEMO ${this.kind.name} ${String(index + 1).padStart(2, '0')}`;
    const toStern = Math.round(metres / 5);
    const halfBeam = Math.ceil(metres / 14);
    const particulars = {
      mmsi,
      shipType: this.kind.shipType,
      callSign: `D${index.toString(36).toUpperCase().padStart(4, '0')}`,
      toBow: metres - toStern,
      toStern,
      toPort: halfBeam,
      toStarboard: halfBeam,
      fixDevice: 1,
    };
    if (!this.kind.isClassA) {
      return [
        { messageType: 24, partNumber: 0, mmsi, shipName },
        { messageType: 24, partNumber: 1, ...particulars },
      ];
    }
    const destination = this.route.ports?.[this.fix(elapsedSeconds).outbound ? 1 : 0];
    const draught = Math.round(25 + metres / 3) / 10;
    return [
      { messageType: 5, ...particulars, shipName, imo: imoNumber(100_000 + index), draught, destination },
    ];
  }

  private fix(elapsedSeconds: number): Fix {
    return this.lane.fixAfter(this.startMiles + (this.knots * elapsedSeconds) / 3600);
  }
}

/** Appends the check digit to six digits. */
function imoNumber(serial: number): number {
  const weighted = [...String(serial)].reduce((sum, digit, place) => sum + Number(digit) * (7 - place), 0);
  return 10 * serial + (weighted % 10);
}
