import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { ROOT } from '../kit/programs';

export const CHART = join(ROOT, 'deploy', 'helm', 'trimodal');
export const EXAMPLE_VALUES = join(ROOT, 'deploy', 'helm', 'example-values.yaml');
export const ALERTS_FILE = join(CHART, 'monitoring', 'alerts.yaml');

export interface Alert {
  alert: string;
  expr: string;
  annotations: { summary: string; runbook: string };
}

export function alerts(): Alert[] {
  const { groups } = parse(readFileSync(ALERTS_FILE, 'utf8')) as { groups: { rules: Alert[] }[] };
  return groups.flatMap(({ rules }) => rules);
}

export function dashboardQueries(): string[] {
  const text = readFileSync(join(CHART, 'monitoring', 'dashboard.json'), 'utf8');
  const { panels } = JSON.parse(text) as { panels: { targets?: { expr: string }[] }[] };
  return panels.flatMap(({ targets = [] }) => targets.map(({ expr }) => expr));
}
