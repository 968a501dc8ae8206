import {
  byStart,
  DAY_MS,
  gapsIn,
  HOUR_MS,
  lengthMs,
  type Module,
  overlapping,
  type Span,
} from '@trimodal/processing';
import { supportEvidenceNormalization } from '../evidence/modules';
import { type PlaceFinder, placeFinder } from '../places/known-places';
import { isPoint } from '../places/point';
import { activityTimeline } from '../timeline/modules';
import { extentOf, joined } from '../timeline/spans';
import { vehicleUsageMerge } from '../vehicle-usage/modules';
import { cardAbsencesOf } from '../working-time/card-absence';
import {
  describeRest,
  readingsOf,
  type RestCandidate,
  type Whereabouts,
} from '../working-time/rest-candidates';
import { type Stay, staysOf, UNKNOWN_COUNTRY } from './countries';
import { HOME_BASES, HOME_COUNTRY } from './parameters';
import type { AwayBasis } from './result';

export interface RestAway extends Span {
  country: string;
  basis: AwayBasis;
  at: Whereabouts;
}

/** Over all that was loaded, each in time order. */
export interface Tours {
  shifts: Span[];
  /** The shifts, joined over the rests away. */
  tours: Span[];
  restsAway: RestAway[];
  stays: Stay[];
}

/** Less time off than this is a break within a shift. */
const SHORTEST_REST_MS = 7 * HOUR_MS;

/** Longer than a weekend with the card out, it is leave or a missing download. */
const LONGEST_ABSENCE_AWAY_MS = 3 * DAY_MS;

export const driverTours: Module<Tours> = {
  key: 'driver-tours',
  engine: 'TYPESCRIPT',
  description: 'Finds the shifts, the rests that were taken away from home, and the time in each country.',
  parameters: [HOME_BASES, HOME_COUNTRY],
  needs: [activityTimeline, vehicleUsageMerge, supportEvidenceNormalization],
  run(context) {
    const { activities } = context.outputOf(activityTimeline).timelines[0];
    const { usages } = context.outputOf(vehicleUsageMerge);
    const { evidence } = context.outputOf(supportEvidenceNormalization);
    const bases = context.parameter(HOME_BASES);
    const home = {
      baseAt: bases.length > 0 ? placeFinder(bases) : undefined,
      country: context.parameter(HOME_COUNTRY),
    };

    const shifts = joined(
      activities.filter((it) => it.activityType !== 'BREAK_REST'),
      SHORTEST_REST_MS - 1,
    );
    const stays = staysOf(evidence);
    const [absences, readings] = [cardAbsencesOf(usages, activities), readingsOf(evidence, usages)];
    const restsAway = (shifts.length > 0 ? gapsIn(extentOf(shifts), shifts) : []).flatMap((span) => {
      const rest = describeRest(
        { ...span, vehicleKeyBefore: null, vehicleKeyAfter: null },
        absences,
        readings,
      );
      const middleMs = (span.startMs + span.endMs) / 2;
      const [{ country }] = overlapping(stays, { startMs: middleMs, endMs: middleMs + 1 });
      const basis = basisOfAway(rest, country, home);
      return basis ? { ...span, country, basis, at: [rest.atStart, rest.atEnd].find(isPoint) ?? {} } : [];
    });
    context.count('shifts', shifts.length);
    context.count('restsAway', restsAway.length);
    const tours = joined([...shifts, ...restsAway].sort(byStart));
    return { shifts, tours, restsAway, stays };
  },
};

/** Undefined for a rest at home. */
function basisOfAway(
  rest: RestCandidate,
  country: string,
  home: { baseAt?: PlaceFinder; country: string },
): AwayBasis | undefined {
  const cardStayedIn = rest.likelySpentAt === 'VEHICLE';
  if (!cardStayedIn && lengthMs(rest) > LONGEST_ABSENCE_AWAY_MS) return undefined;
  const points = [rest.atStart, rest.atEnd].filter(isPoint);
  if (home.baseAt && points.length > 0) return points.some(home.baseAt) ? undefined : 'POSITION';
  if (![country, ''].includes(home.country) && country !== UNKNOWN_COUNTRY) return 'COUNTRY';
  return cardStayedIn ? 'CARD' : undefined;
}
