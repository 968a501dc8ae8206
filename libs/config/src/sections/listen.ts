import { Integer, Text } from '../setting';

/** What every app's section has. */
export abstract class ListenConfig {
  @Text('The address to listen on. Any but loopback needs `auth.keys`, or `auth.disabled`.')
  host = '127.0.0.1';

  @Integer('The HTTP port. 0 takes a free one.', { min: 0, max: 65_535 })
  port!: number;
}
