import { Flag, Integer, Must, Text, Url } from '../setting';

export class DatabaseConfig {
  @Url('The PostgreSQL database. Add `?sslmode=verify-full` for TLS.', ['postgres', 'postgresql'])
  url = 'postgres://trimodal@127.0.0.1:5432/trimodal';

  @Integer('The most connections that one replica opens.', { min: 2, max: 1000 })
  poolSize = 10;
}

export class S3Config {
  @Url("The S3 server. For AWS, the region's endpoint.", ['http', 'https'])
  endpoint = 'http://127.0.0.1:9000';

  @Text('The region to sign requests for.')
  region = 'us-east-1';

  @Must<string>('be a bucket name: 3 to 63 lower-case letters, digits, dots and dashes', (name) =>
    /^[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]$/.test(name),
  )
  @Text('The bucket of the hourly views. It is created if it is missing.')
  bucket = 'trimodal-views';

  @Flag('Name the bucket in the path, not in the host name.')
  pathStyle = true;

  @Text('Required, with `secretAccessKey`, unless `ambientCredentials` is set.', { optional: true })
  accessKeyId?: string;

  @Text('The secret of that key.', { optional: true })
  secretAccessKey?: string;

  @Flag('Let the AWS SDK find credentials itself: a service account, an instance role or `AWS_*` variables.')
  ambientCredentials = false;
}
