// eslint-disable-next-line @nx/enforce-module-boundaries -- Jest maps no aliases in its global set-up.
import { type Services, startServices } from '../../../cli/src/stack';

declare global {
  var startedServices: Services | undefined;
}

/** Starts Kafka, PostgreSQL and MinIO once for all suites, unless `TRIMODAL_TEST_SERVICES` names running ones. */
export default async function globalSetup(): Promise<void> {
  process.env.AWS_EC2_METADATA_DISABLED = 'true';
  if (process.env.TRIMODAL_TEST_SERVICES) return;
  globalThis.startedServices = await startServices();
  process.env.TRIMODAL_TEST_SERVICES = JSON.stringify(globalThis.startedServices.settings);
}
