import { validateSync, type ValidationError } from 'class-validator';
import { Config } from './config';
import { isMapping, type Setting, settingsOf } from './setting';

/** Some settings, nested as in the file and not yet checked. */
export type Settings = Record<string, unknown>;

/** Names every setting that is wrong, and never a value: any of them may be a secret. */
export class ConfigError extends Error {
  constructor(readonly problems: string[]) {
    super(`invalid configuration: ${problems.join('; ')}`);
  }
}

/** The defaults, overridden by each layer in turn. */
export function parseConfig(...layers: Settings[]): Config {
  const config = new Config();
  const problems = layers.flatMap((layer) => apply(config, layer, ''));
  problems.push(...validateSync(config, { stopAtFirstError: true }).flatMap((error) => explain(error, '')));
  if (problems.length > 0) throw new ConfigError(problems);
  return config;
}

/** One layer that says what all of `layers` say. Sections merge; anything else is replaced. */
export function mergeSettings(...layers: Settings[]): Settings {
  const merged: Settings = {};
  for (const [key, value] of layers.flatMap((layer) => Object.entries(layer))) {
    const earlier = merged[key];
    merged[key] = isMapping(earlier) && isMapping(value) ? mergeSettings(earlier, value) : value;
  }
  return merged;
}

/** Writes `raw` into `section`, and returns what does not fit the model's shape. */
function apply(section: object, raw: unknown, prefix: string): string[] {
  if (!isMapping(raw)) return [`${prefix.slice(0, -1)} must be a section of settings`];
  const settings = settingsOf(section);
  return Object.entries(raw).flatMap(([key, value]) => {
    const setting = settings.find((known) => known.key === key);
    if (!setting) return [`${prefix}${key} is not a setting`];
    return value == null || value === '' ? [] : assign(section as Settings, setting, value, prefix + key);
  });
}

function assign(section: Settings, setting: Setting, raw: unknown, path: string): string[] {
  const { key, nested } = setting;
  if (!nested) {
    section[key] = setting.read(raw);
    return [];
  }
  if (!nested.list) return apply(section[key] as object, raw, `${path}.`);
  if (!Array.isArray(raw)) return [`${path} must be a list`];
  const items = raw.map(() => new nested.type());
  section[key] = items;
  return items.flatMap((item, index) => apply(item, raw[index], `${path}.${index}.`));
}

function explain({ property, constraints = {}, children = [] }: ValidationError, prefix: string): string[] {
  return [
    // class-validator's messages start with the property's name.
    ...Object.values(constraints).map((message) => prefix + message),
    ...children.flatMap((child) => explain(child, `${prefix}${property}.`)),
  ];
}
