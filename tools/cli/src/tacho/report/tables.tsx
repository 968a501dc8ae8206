import type { Clock } from '@trimodal/plans/calendar';
import { Card } from '@trimodal/ui';
import { BrokenRules, FileWarnings, hoursAndMinutes, nameOf, SignatureBadge } from '@trimodal/ui/driver';
import type { VNode } from 'preact';
import type { Chapter } from './chapters';
import type { Download } from './subjects';

export function Contents({ of, chapters }: { of: 'Driver' | 'Vehicle'; chapters: Chapter[] }): VNode | null {
  if (chapters.length === 0) return null;
  return (
    <Card title={`${of}s`}>
      <table>
        <thead>
          <tr>
            <th>{of}</th>
            <th class="wide-only">Period</th>
            <th class="number">Driving</th>
            <th class="number wide-only">Working time</th>
            {of === 'Driver' && <th>Infringements</th>}
          </tr>
        </thead>
        <tbody>
          {chapters.map(({ id, name, shown, infringements }) => (
            <tr>
              <th>{shown ? <a href={`#${id}`}>{name}</a> : name}</th>
              {shown ? (
                <>
                  <td class="wide-only">{shown.dates}</td>
                  <td class="number">{hoursAndMinutes(shown.totals.driveSeconds)}</td>
                  <td class="number wide-only">{hoursAndMinutes(shown.totals.workingSeconds)}</td>
                  {infringements && (
                    <td>
                      <BrokenRules infringements={infringements} />
                    </td>
                  )}
                </>
              ) : (
                <td class="muted" colSpan={4}>
                  No activity
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}

export function Files({ downloads, clock }: { downloads: readonly Download[]; clock: Clock }): VNode {
  return (
    <div id="files">
      <Card title="Files">
        <div class="scroll">
          <table>
            <thead>
              <tr>
                {['File', 'Of', 'Downloaded', 'Signature'].map((heading) => (
                  <th>{heading}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {downloads.map(
                ({
                  name,
                  summary: { kind, drivers, registration, downloadedAt, signatureStatus, warnings },
                }) => (
                  <tr>
                    <td>
                      {name}
                      <FileWarnings warnings={warnings} />
                    </td>
                    <td>
                      {kind === 'card'
                        ? `Card: ${drivers.map(nameOf).join() || 'no holder'}`
                        : `Vehicle: ${registration || 'no plate'}`}
                    </td>
                    <td>{downloadedAt && clock.date(downloadedAt)}</td>
                    <td>
                      <SignatureBadge status={signatureStatus} />
                    </td>
                  </tr>
                ),
              )}
            </tbody>
          </table>
        </div>
      </Card>
    </div>
  );
}
