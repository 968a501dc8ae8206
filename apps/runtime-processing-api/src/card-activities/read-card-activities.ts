import { SOURCE_FAMILIES } from '@trimodal/events';
import {
  CARD_ACTIVITY_EVENTS,
  cardActivities,
  type CardActivitiesRequest,
  type DriverCardActivitiesDto,
  guardWindow,
} from '@trimodal/plans';
import { formatInstant } from '@trimodal/processing';
import { eventIdOf } from '../events/identity';
import { driverEntityIdOf } from '../requests/keys';
import { Refusal } from '../requests/refusal';
import { HubSource } from '../sources/hub-source';
import { eventsOf } from '../sources/source';
import type { WorkerContext } from '../workers/context';

export interface DriverCardActivities extends DriverCardActivitiesDto {
  tenantKey: string;
  driverEntityId: string;
  driverKey: string;
  /** @format date-time */
  occurredFrom: string;
  /** @format date-time */
  occurredTo: string;
}

/** Gives `DriverCardActivities` as JSON. */
export async function readCardActivities(
  context: WorkerContext,
  request: CardActivitiesRequest & { tenantKey: string; driverEntityId: string },
): Promise<string> {
  const { tenantKey, driverEntityId, period } = request;
  const source = new HubSource(context, tenantKey, SOURCE_FAMILIES);
  const driverKey = (await source.keys('driver')).find(
    (key) => driverEntityIdOf(tenantKey, key) === driverEntityId,
  );
  if (!driverKey) {
    throw new Refusal(
      404,
      `The tenant "${tenantKey}" has no stored events of the driver ${driverEntityId}. GET /api/eventhub/drivers lists the drivers; a file session must be imported first`,
    );
  }
  const domains = [CARD_ACTIVITY_EVENTS.eventDomain];
  const events = eventsOf(
    await source.load({ of: 'driver', key: driverKey, window: guardWindow(request), domains }),
  );
  for (const event of events) Object.assign(event, { eventId: eventIdOf(tenantKey, event), driverEntityId });
  return JSON.stringify({
    tenantKey,
    driverEntityId,
    driverKey,
    occurredFrom: formatInstant(period.startMs),
    occurredTo: formatInstant(period.endMs),
    ...cardActivities(events, request),
  } satisfies DriverCardActivities);
}
