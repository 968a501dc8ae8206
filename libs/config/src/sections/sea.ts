import ms from 'ms';
import { Duration, IntegerOrAll, Section } from '../setting';
import { ListenConfig } from './listen';

const Silence = (stations: string): PropertyDecorator => Duration(stations, { min: '1s', forever: true });

/** Ships and aids report at least every three minutes, so they are lost after six missed reports. */
export class LostAfterConfig {
  @Silence('Class A ships.') classA = ms('18m');
  @Silence('Class B ships.') classB = ms('18m');
  @Silence('Base stations.') baseStation = ms('6m');
  @Silence('Aids to navigation.') aidToNavigation = ms('18m');
  @Silence('Search and rescue aircraft.') sarAircraft = ms('3m');
  @Silence('SARTs, man-overboard devices and EPIRBs.') distressDevice = ms('6m');
  @Silence('Stations whose kind is not yet known.') unknown = ms('18m');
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
