import { clockIn } from '@trimodal/plans/calendar';
import { Notice, plural, sharedStyles } from '@trimodal/ui';
import { driverStyles } from '@trimodal/ui/driver';
import type { VNode } from 'preact';
import { renderToString } from 'preact-render-to-string';
import type { Chapter } from './chapters';
import ownStyles from './document.css';
import type { Download } from './subjects';
import { Contents, Files } from './tables';

export interface Report {
  timeZone: string;
  drivers: Chapter[];
  vehicles: Chapter[];
  downloads: readonly Download[];
  /** Why each of the other files was left out. */
  refusals: readonly string[];
}

/** The page, in pieces: that of a large fleet is too long for one string. */
export function documentOf(report: Report): string[] {
  const { drivers, vehicles, downloads, timeZone } = report;
  const chapters = [...drivers, ...vehicles];
  const letters = drivers.flatMap(({ letterHtml }) => letterHtml ?? []);
  const title = `Tachograph report${drivers.length === 1 ? `: ${drivers[0].name}` : ''}`;
  return [
    '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">',
    renderToString(<title>{title}</title>),
    `<style>${sharedStyles()}${driverStyles()}${ownStyles}</style></head><body>`,
    '<nav class="toolbar row no-print"><strong>Tachograph report</strong><a id="back" href="#">Back to the report</a>',
    letters.length > 1 ? `<a class="button" href="#letters">All ${letters.length} letters</a>` : '',
    '<button class="primary" onclick="print()">Print</button></nav><main class="page">',
    renderToString(<Overview {...report} />),
    ...chapters.map(({ shown }) => shown?.html ?? ''),
    renderToString(<Files downloads={downloads} clock={clockIn(timeZone)} />),
    '</main><div id="letters" class="page">',
    ...letters,
    '</div></body></html>\n',
  ];
}

function Overview({ drivers, vehicles, refusals }: Report): VNode {
  const chapters = [...drivers, ...vehicles];
  return (
    <>
      {refusals.length > 0 && (
        <Notice tone="bad">
          <div>
            <strong>Left out: {plural(refusals.length, 'file')}</strong>
            {refusals.map((refusal) => (
              <p>{refusal}</p>
            ))}
          </div>
        </Notice>
      )}
      {(chapters.length > 1 || !chapters[0]?.shown) && (
        <div class="contents stack">
          <Contents of="Driver" chapters={drivers} />
          <Contents of="Vehicle" chapters={vehicles} />
        </div>
      )}
    </>
  );
}
