/** The four pages, by their app's section of the configuration. The icons are paths on a 24-pixel grid. */
export const PAGES = {
  rail: {
    label: 'Rail',
    icon: 'M8 3h8a3 3 0 0 1 3 3v8a3 3 0 0 1-3 3H8a3 3 0 0 1-3-3V6a3 3 0 0 1 3-3zM5 10h14M9 13.5h.01M15 13.5h.01M9 17l-2 4M15 17l2 4',
  },
  road: {
    label: 'Road',
    icon: 'M5 17H2V5h12v12H9M14 9h4l4 4v4h-3M5 17.5a2 2 0 1 0 4 0 2 2 0 0 0-4 0M15 17.5a2 2 0 1 0 4 0 2 2 0 0 0-4 0',
  },
  sea: {
    label: 'Sea',
    icon: 'M5 17l-2-5h18l-3 5M7 12V7h8l2 5M11 7V3M2 20q2.5-2 5 0t5 0 5 0 5 0',
  },
  views: { label: 'Archive', icon: 'M3 4h18v5H3zM5 9v11h14V9M10 13h4' },
} as const;

export type Section = keyof typeof PAGES;

interface Site {
  section: Section;
  /** Each app's public address, or else its port. */
  apps: Record<Section, string | number>;
}

export const site = JSON.parse(document.getElementById('site')!.textContent) as Site;

/** Undefined for an app that takes any free port. */
export function pageUrl(section: Section): string | undefined {
  const place = site.apps[section];
  if (section === site.section) return '#';
  if (typeof place === 'string') return place.replace(/\/*$/, '/');
  return place === 0 ? undefined : `http://${location.hostname}:${place}/`;
}
