import { S3Client } from '@aws-sdk/client-s3';
import { ConfigError, type S3Config } from '@trimodal/config';
import { UNOBSERVED } from '@trimodal/kafka';

export function createS3Client(config: S3Config): S3Client {
  const { endpoint, region, pathStyle, accessKeyId, secretAccessKey, ambientCredentials } = config;
  const credentials = accessKeyId && secretAccessKey ? { accessKeyId, secretAccessKey } : undefined;
  // Left without credentials, the SDK would go and ask the cloud's metadata address.
  if (!credentials && !ambientCredentials) {
    throw new ConfigError([
      's3.accessKeyId and s3.secretAccessKey must be set, or else s3.ambientCredentials',
    ]);
  }
  return new S3Client({
    endpoint,
    region,
    credentials,
    forcePathStyle: pathStyle,
    // Uploads carry Content-MD5, which every S3 server checks. A part's CRC is cheaper, but servers differ on it.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    // Otherwise the SDK prints warnings between our JSON lines, about errors that it also throws.
    logger: UNOBSERVED.log,
    // A server is silent while it copies a part.
    requestHandler: { connectionTimeout: 5000, socketTimeout: 120_000 },
  });
}
