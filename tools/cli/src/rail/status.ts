import type { TrainStatus } from '@trimodal/schemas/train-info.generated';
import { findGateway, type GatewayOptions } from './gateway-client';

export interface StatusOptions extends GatewayOptions {
  json?: boolean;
}

export async function status(train: string, options: StatusOptions): Promise<void> {
  const found = await (await findGateway(options)).status(train);
  console.log(options.json ? JSON.stringify(found) : describe(found));
}

function describe({
  trainNumber,
  status,
  stationCode,
  stationName,
  delayMinutes,
  ...rest
}: TrainStatus): string {
  const lines = {
    Train: trainNumber,
    Status: status,
    Station: stationName ? `${stationName} (${stationCode})` : stationCode,
    Platform: rest.platform,
    Scheduled: rest.scheduledTime,
    Actual: rest.actualTime,
    Delay: delayMinutes === undefined ? undefined : `${delayMinutes} min`,
    Updated: rest.updatedAt,
  };
  return Object.entries(lines)
    .flatMap(([label, value]) => (value === undefined ? [] : label.padEnd(11) + value))
    .join('\n');
}
