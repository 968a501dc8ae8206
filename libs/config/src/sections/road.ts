import { statSync } from 'node:fs';
import { ACTIVITY_TYPES, CARD_SLOTS } from '@trimodal/events';
import ms from 'ms';
import {
  Choice,
  Duration,
  Integer,
  isMapping,
  Mapping,
  Must,
  Section,
  SectionList,
  Size,
  Text,
  Url,
} from '../setting';
import { ListenConfig } from './listen';

export const DATABASE_FAMILIES = ['TACHOGRAPH_DB', 'YELLOWFOX_DB'] as const;
export type DatabaseFamily = (typeof DATABASE_FAMILIES)[number];

const IsFolder = (): PropertyDecorator =>
  Must<string>(
    'name a folder that exists',
    (path) => typeof path === 'string' && statSync(path, { throwIfNoEntry: false })?.isDirectory() === true,
  );

function CodeTable(description: string, meanings: readonly string[]): PropertyDecorator {
  const fits = ([code, meaning]: [string, unknown]): boolean =>
    /^(0|-?[1-9]\d{0,8})$/.test(code) && meanings.includes(meaning as string);
  return (prototype, key) => {
    Mapping(`${description} Each is one of ${meanings.join(', ')}.`)(prototype, key);
    Must(
      `map whole numbers to ${meanings.join(', ')}`,
      (table) => isMapping(table) && Object.entries(table).every(fits),
    )(prototype, key);
  };
}

export class YellowFoxConfig {
  @Integer('The nation, in decimal, of a card or a plate that the tenant does not know. 13 is Germany.', {
    min: 0,
    max: 255,
  })
  nation = 13;

  @Duration(
    'An activity other than rest becomes unknown once its vehicle has reported nothing for this long.',
    {
      min: '1m',
      max: '1d',
    },
  )
  silence = ms('5h');

  @Must<Record<string, string>>(
    'map each id to a vehicle key such as 13:HHAB123',
    (table) => isMapping(table) && Object.values(table).every((key) => /^\d{1,3}:.+$/.test(key)),
  )
  @Mapping(
    "The `vehicleKey` of each vehicle that goes by the customer's own id, and not by its plate or VIN.",
  )
  vehicles: Record<string, string> = {};

  @CodeTable('The values of `event_type` that book a card, and their slots.', CARD_SLOTS)
  cardTypes: Record<string, string> = { 0: 'DRIVER', 1: 'CO_DRIVER' };

  @CodeTable('The values of `state` in the booking of a card.', ['OUT', 'IN'])
  cardStates: Record<string, string> = { 0: 'OUT', 1: 'IN' };

  @CodeTable('The values of `event_type` that book an activity, and their slots.', CARD_SLOTS)
  activityTypes: Record<string, string> = { 2: 'DRIVER', 3: 'CO_DRIVER' };

  @CodeTable('The values of `state` in the booking of an activity.', ACTIVITY_TYPES)
  activityStates: Record<string, string> = { 0: 'BREAK_REST', 1: 'AVAILABILITY', 2: 'WORK', 3: 'DRIVE' };
}

export class SourceDatabaseConfig {
  @Text('The one tenant that may read it.')
  tenantKey = 'default';

  @Choice('What it holds.', DATABASE_FAMILIES)
  sourceFamily!: DatabaseFamily;

  @Url('The connection, best of a user who may only read.', ['postgres', 'postgresql', 'mysql', 'mssql'])
  url!: string;

  @Text("A `SELECT` that gives the family's columns. Unset: the view of the reference layout.", {
    optional: true,
  })
  query?: string;

  @Duration('How long one query may take.', { min: '1s' })
  timeout = 120_000;

  @Section('How a YellowFox database is read.', YellowFoxConfig)
  yellowFox = new YellowFoxConfig();
}

export class RoadConfig extends ListenConfig {
  override port = 8081;

  @Must<SourceDatabaseConfig[]>(
    'name at most one database for each tenant and family',
    (sources) =>
      new Set(sources.map((one) => `${one.sourceFamily} ${one.tenantKey}`)).size === sources.length,
  )
  @SectionList("The operator's tachograph and YellowFox databases.", SourceDatabaseConfig)
  sources: SourceDatabaseConfig[] = [];

  @IsFolder()
  @Text("The folder of the operator's own modules and plans.", { optional: true })
  plansDir?: string;

  @IsFolder()
  @Text('The folder of the European root keys. Unset: signatures stay unchecked.', { optional: true })
  rootKeysDir?: string;

  @Integer(
    'Threads that load and compute, each with up to 4 database connections. Unset: one a core, up to 4.',
    { min: 1, max: 64, optional: true },
  )
  workers?: number;

  @Size('The most that the files of one upload hold together, once unpacked.')
  maxUploadSize = 256 * 1024 ** 2;

  @Duration('The longest period of an execution or an import.', { min: '1d', max: '100y' })
  maxPeriod = ms('4000d');

  @Integer('The most events that are loaded for one partition.', { min: 100, max: 20_000_000 })
  maxPartitionEvents = 2_000_000;

  @Duration('How long the results of an asynchronous execution are kept.', { min: '1s', max: '1y' })
  resultRetention = ms('7d');

  @Duration('The time from one download of a driver card to the next.', { min: '1d', max: '1y' })
  cardDownloadInterval = ms('28d');

  @Duration('The time from one download of a vehicle unit to the next.', { min: '1d', max: '1y' })
  vehicleDownloadInterval = ms('90d');
}
