import { Config } from './config';
import { type Setting, settingsOf } from './setting';

export interface CatalogueEntry {
  path: string[];
  variable: string;
  setting: Setting;
  defaultValue: unknown;
}

/** `views.flushInterval` is `TRIMODAL_VIEWS_FLUSH_INTERVAL`. */
export function variableOf(path: string[]): string {
  return ['trimodal', ...path].join('_').replace(/[A-Z]/g, '_$&').toUpperCase();
}

/** Every setting below `section` that takes a value. A list of sections counts as one. */
export function catalogue(section: object = new Config(), parent: string[] = []): CatalogueEntry[] {
  return settingsOf(section).flatMap((setting) => {
    const path = [...parent, setting.key];
    const defaultValue = (section as Record<string, unknown>)[setting.key];
    return setting.nested?.list === false
      ? catalogue(defaultValue as object, path)
      : [{ path, variable: variableOf(path), setting, defaultValue }];
  });
}
