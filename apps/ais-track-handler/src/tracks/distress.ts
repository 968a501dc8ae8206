import type { AisMessage } from '@trimodal/ais';

/** What a distress device has been alerted for since it was switched on. */
export type Activation = 'test' | 'active';

/** A device sends every minute, so after this much silence it has been switched on anew. */
const NEW_ACTIVATION_AFTER_MS = 30 * 60_000;

/** IEC 61097-14: a device under test sends this status, and a text such as "SART TEST". */
const STATUS_UNDER_TEST = 15;

/** The alert that a distress device's message calls for. One alert covers an activation, but a test hides no emergency. */
export function activationToAlert(
  message: AisMessage,
  alerted: Activation | undefined,
  silentMs: number,
): Activation | undefined {
  const stated = statedActivation(message);
  if (!alerted || silentMs > NEW_ACTIVATION_AFTER_MS) return stated ?? 'active';
  return alerted === 'test' && stated === 'active' ? 'active' : undefined;
}

function statedActivation(message: AisMessage): Activation | undefined {
  if ('navigationStatus' in message)
    return message.navigationStatus === STATUS_UNDER_TEST ? 'test' : 'active';
  if (message.messageType === 14) return message.text?.includes('TEST') ? 'test' : 'active';
  return undefined;
}
