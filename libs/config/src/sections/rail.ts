import { IsTimeZone } from 'class-validator';
import { Duration, Flag, Integer, Text } from '../setting';
import { ListenConfig } from './listen';

export class RailConfig extends ListenConfig {
  override port = 8080;

  @IsTimeZone({ message: '$property must be an IANA time zone, such as Europe/Berlin' })
  @Text('The IANA time zone of times that name none. Unset: such a time is refused.', { optional: true })
  defaultTimeZone?: string;

  @Duration('How long a request waits for Kafka or for the status projection, before its Server fault.', {
    min: '100ms',
  })
  answerTimeout = 4000;

  @Integer(
    'How many notifications, and how many status requests, may wait at once. Any more get a Server fault.',
    { min: 1, max: 1_000_000 },
  )
  maxWaitingRequests = 4096;

  @Flag('Whether this replica helps to project train events into PostgreSQL. At least one must.')
  projection = true;
}
