import { Duration, IntegerOrAll, Section } from '../setting';
import { ListenConfig } from './listen';

const MINUTE_MS = 60_000;

const Silence = (stations: string): PropertyDecorator => Duration(stations, { min: '1s', forever: true });

/** Ships and aids report at least every three minutes, so they are lost after six missed reports. */
export class LostAfterConfig {
  @Silence('Class A ships.') classA = 18 * MINUTE_MS;
  @Silence('Class B ships.') classB = 18 * MINUTE_MS;
  @Silence('Base stations.') baseStation = 6 * MINUTE_MS;
  @Silence('Aids to navigation.') aidToNavigation = 18 * MINUTE_MS;
  @Silence('Search and rescue aircraft.') sarAircraft = 3 * MINUTE_MS;
  @Silence('SARTs, man-overboard devices and EPIRBs.') distressDevice = 6 * MINUTE_MS;
  @Silence('Stations whose kind is not yet known.') unknown = 18 * MINUTE_MS;
}

export class SeaConfig extends ListenConfig {
  override port = 8082;

  @IntegerOrAll(
    "How many of a track's newest messages its records carry, beside the newest of each type. `all`: as many as fit.",
  )
  publishedHistory = 10;

  @Duration('How long messages stay in PostgreSQL, by `receivedAt`. Whole days are deleted.', {
    min: '1d',
    forever: true,
  })
  historyRetention = Infinity;

  @Section('How long a track may be silent before `TRACK_LOST`.', LostAfterConfig)
  lostAfter = new LostAfterConfig();
}
