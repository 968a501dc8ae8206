import { existsSync, readFileSync } from 'node:fs';
import { catalogue, variableOf } from './catalogue';
import { APPS, appUrl, Config } from './config';
import { dataDir, hubFile } from './folders';
import { ConfigError, mergeSettings, parseConfig, type Settings } from './parse';
import { parseYaml } from './parse-yaml';
import { isMapping, settingsOf } from './setting';

export interface ConfigSources {
  /** `--config`. Unset: `TRIMODAL_CONFIG`. */
  config?: string;
  /** `--data-dir`. Unset: `TRIMODAL_DATA_DIR`, then the usual folder. */
  dataDir?: string;
  env?: NodeJS.ProcessEnv;
}

/** The defaults, under the local hub's ports and passwords, under the user's file, under the environment. */
export function loadConfig(sources: ConfigSources = {}): Config {
  const file = hubFile(dataDir(sources.dataDir ?? sources.env?.TRIMODAL_DATA_DIR));
  const hub = existsSync(file) ? readSettingsFile(file) : {};
  const config = parseConfig(hub, userSettings(sources));
  for (const section of Object.values(APPS)) {
    // Port 0 is no address to call, so callers go to the port that the hub took for it.
    if (config[section].port === 0 && hub[section])
      config.publicUrls[section] ??= appUrl(parseConfig(hub), section);
  }
  return config;
}

/** Only what the user has set, in the file or in the environment. */
export function userSettings({ config, env = process.env }: ConfigSources = {}): Settings {
  const file = config ?? env.TRIMODAL_CONFIG;
  const layers = file ? [readSettingsFile(file)] : [];
  const known = new Map(catalogue().map((entry) => [entry.variable, entry]));
  const sectionPrefixes = settingsOf(new Config()).map(({ key }) => `${variableOf([key])}_`);

  for (const [variable, text] of Object.entries(env)) {
    if (!text) continue;
    const entry = known.get(variable);
    if (entry) layers.push(nest(entry.path, entry.setting.structured ? parseYaml(text, variable) : text));
    // A misspelt variable is kept under its own name, where it is reported with the other problems.
    else if (sectionPrefixes.some((prefix) => variable.startsWith(prefix))) layers.push({ [variable]: text });
  }
  return mergeSettings(...layers);
}

function readSettingsFile(file: string): Settings {
  if (!existsSync(file)) throw new ConfigError([`there is no file ${file}`]);
  const settings = parseYaml(readFileSync(file, 'utf8'), file) || {};
  if (!isMapping(settings))
    throw new ConfigError([`${file} must hold sections of settings, as "key: value"`]);
  return settings;
}

function nest([key, ...rest]: string[], value: unknown): Settings {
  return { [key]: rest.length === 0 ? value : nest(rest, value) };
}
