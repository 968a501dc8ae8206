import type { EventType, Type } from './compile/types';

/** What is wrong with an event from outside, if anything. A program trusts the events that it is sent. */
export function problemWithEvent(event: unknown, type: EventType, path = type.name): string | undefined {
  if (typeof event !== 'object' || event === null || Array.isArray(event)) return `${path} must be an object`;
  for (const [name, propertyType] of type.properties) {
    const value = (event as Record<string, unknown>)[name];
    const problem = value == null ? undefined : problemWithValue(value, propertyType, `${path}.${name}`);
    if (problem) return problem;
  }
  return undefined;
}

function problemWithValue(value: unknown, type: Type, path: string): string | undefined {
  if (typeof type !== 'string') return problemWithEvent(value, type, path);
  const fits =
    type === 'int' || type === 'long'
      ? Number.isSafeInteger(value) && (type === 'long' || value === (Number(value) | 0))
      : typeof value === (type === 'double' ? 'number' : type);
  return fits ? undefined : `${path} must be of type ${type}, not ${JSON.stringify(value)}`;
}
