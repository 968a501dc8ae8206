import { HOUR_MS } from '@trimodal/processing/time';
import type { GatewayClient } from '../../rail/gateway-client';
import { sendAll } from '../../rail/send-all';
import type { Stream } from '../stream';
import { movementsIn } from './timetable';

export function trainStream(gateway: GatewayClient): Stream {
  return {
    name: 'trains',
    pastMs: 4 * HOUR_MS,
    everyMs: 2000,
    send: (period) =>
      sendAll(movementsIn(period), gateway, (outcome) => {
        if ('refused' in outcome) throw new Error(outcome.refused);
      }),
  };
}
