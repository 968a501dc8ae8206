import { isTimeZone } from 'class-validator';
import { startProgress } from '../progress';
import { readStart } from '../read-start';
import { systemReason } from '../system-reason';
import { findGateway, type GatewayOptions } from './gateway-client';
import { type Notification, readNotifications } from './read-notifications';
import type { TimeOptions } from './read-time';
import { sendAll } from './send-all';

/** About a million rows. The whole file is checked before its first row is sent, so it is held in memory. */
const MAX_FILE_MB = 128;
const MAX_FILE_BYTES = MAX_FILE_MB * 1024 ** 2;
const MAX_ROWS_NAMED = 10;

export interface SendOptions extends GatewayOptions, TimeOptions {
  encoding: string;
  json?: boolean;
}

export async function send(file: string, options: SendOptions): Promise<void> {
  if (options.timeZone && !isTimeZone(options.timeZone)) {
    throw new Error('--time-zone must be an IANA time zone, such as Europe/Berlin');
  }
  const notifications = await readFile(file, options);
  const gateway = await findGateway(options);

  const refusals: { row: number; refused: string }[] = [];
  let confirmed = 0;
  const tally = (): string => `${confirmed} of ${notifications.length} notifications confirmed`;
  const progress = startProgress('notifications', notifications.length);
  try {
    await sendAll(notifications, gateway, (outcome) => {
      if ('refused' in outcome) refusals.push(outcome);
      else confirmed++;
      if (options.json) console.log(JSON.stringify(outcome));
      progress.advance();
    });
  } catch (cause) {
    throw new Error(`stopped with ${tally()}; ${(cause as Error).message}`, { cause });
  } finally {
    progress.stop();
  }

  if (refusals.length > 0) throw new Error(`${tally()}; ${describeRefusals(refusals)}`);
  (options.json ? console.error : console.log)(tally());
}

async function readFile(file: string, options: SendOptions): Promise<Notification[]> {
  try {
    const bytes = await readStart(file, MAX_FILE_BYTES);
    if (bytes.length > MAX_FILE_BYTES) throw new Error(`it is over ${MAX_FILE_MB} MB; split it`);
    return readNotifications(decode(bytes, options.encoding), options);
  } catch (cause) {
    throw new Error(`${file}: ${systemReason(cause)}. Nothing was sent.`, { cause });
  }
}

function decode(bytes: Buffer, encoding: string): string {
  const decoder = new TextDecoder(encoding, { fatal: true });
  try {
    return decoder.decode(bytes);
  } catch {
    throw new Error(`it is not ${encoding} text; save it as "CSV UTF-8", or name its --encoding`);
  }
}

function describeRefusals(refusals: { row: number; refused: string }[]): string {
  const [first, ...others] = refusals.sort((a, b) => a.row - b.row);
  const named = others
    .slice(0, MAX_ROWS_NAMED)
    .map(({ row }) => row)
    .join(', ');
  const more = others.length > MAX_ROWS_NAMED ? ' and more (--json lists all)' : '';
  return `row ${first.row} was refused: ${first.refused}${named && ` Also refused: row ${named}${more}.`}`;
}
