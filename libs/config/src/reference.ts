import { catalogue, type CatalogueEntry } from './catalogue';
import { Config } from './config';
import { type Setting, settingsOf } from './setting';

const INTRODUCTION = `# Configuration

<!-- Written by "npm run generate" from the settings in libs/config. -->

All apps and the \`trimodal\` command read one YAML file, named by \`--config\` or \`TRIMODAL_CONFIG\`. A variable
overrides the file, which overrides the default. An invalid value, an unknown key or a misspelt variable
stops start-up, with a message that names every such key and shows no value.

\`\`\`yaml
kafka:
  brokers: [kafka-1:9092, kafka-2:9092]
views:
  flushInterval: 5m # or TRIMODAL_VIEWS_FLUSH_INTERVAL=5m
\`\`\`

| Form | Written as |
| --- | --- |
| duration | A number and a unit: \`500ms\`, \`30s\`, \`10m\`, \`3h\`, \`7d\` |
| size | A number and a unit, in powers of 1,024: \`512MB\`, \`2GB\` |
| list | A YAML list, or one text with commas |
| mapping, list of sections | YAML, in a variable too |

Traces and metrics are set up by the standard \`OTEL_*\` variables: see [Operations](operations.md).`;

const TABLE_HEAD = '| Setting and variable | Form | Default | Meaning |\n| --- | --- | --- | --- |';

/** Every setting, as a Markdown page. */
export function configurationReference(): string {
  const entries = catalogue();
  const table = (belongs: (path: string[]) => boolean): string =>
    [TABLE_HEAD, ...entries.filter(({ path }) => belongs(path)).flatMap(rows)].join('\n');
  const sections = settingsOf(new Config())
    .filter(({ nested }) => nested)
    .flatMap(({ key, description }) => [`## ${key}`, description, table((path) => path[0] === key)]);
  return `${[INTRODUCTION, '## General', table((path) => path.length === 1), ...sections].join('\n\n')}\n`;
}

/** A list of sections is followed by the settings of its items, which have no variables of their own. */
function rows({ path, variable, setting, defaultValue }: CatalogueEntry): string[] {
  const items = setting.nested ? catalogue(new setting.nested.type(), [`${path.join('.')}[]`]) : [];
  return [
    row(`\`${path.join('.')}\`<br>\`${variable}\``, setting, defaultValue),
    ...items.map((item) => row(`\`${item.path.join('.')}\``, item.setting, item.defaultValue)),
  ];
}

function row(name: string, setting: Setting, defaultValue: unknown): string {
  const shown = defaultValue === undefined ? '' : setting.show(defaultValue);
  const cells = [name, setting.form, shown && `\`${shown}\``, setting.description];
  return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
}
