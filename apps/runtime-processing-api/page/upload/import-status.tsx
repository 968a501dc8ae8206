import { Card, formatCount, plural } from '@trimodal/ui';
import { FileWarnings } from '@trimodal/ui/driver';
import type { VNode } from 'preact';
import type { SessionFile } from '../../src/files/responses';
import { type ImportState, isRunning } from './use-import';

export function ImportStatus({ state, onClose }: { state: ImportState; onClose: () => void }): VNode {
  const { total, done, partly, files, refused } = state;
  const running = isRunning(state);
  const damaged = files.filter(({ warnings }) => warnings.length > 0);
  return (
    <Card title="Import" class="import no-print" aside={!running && <button onClick={onClose}>Close</button>}>
      <p role="status">
        {running
          ? `Importing… ${formatCount(Math.floor(done + partly))} of ${plural(total, 'file')} done.`
          : tallyOf(files)}
      </p>
      {running && <progress aria-label="Import" max={total} value={done + partly || undefined} />}
      {refused.length > 0 && (
        <div class="notice bad" role="alert">
          <div>
            <strong>{plural(refused.length, 'file')} refused</strong>
            <ul>
              {refused.map(({ reason }, i) => (
                <li key={i}>{reason}</li>
              ))}
            </ul>
          </div>
        </div>
      )}
      {damaged.length > 0 && (
        <details class="notice warn">
          <summary>{plural(damaged.length, 'file')} imported with warnings</summary>
          <ul>
            {damaged.map(({ fileName, warnings }, i) => (
              <li key={i}>
                {fileName}
                <FileWarnings warnings={warnings} />
              </li>
            ))}
          </ul>
        </details>
      )}
    </Card>
  );
}

function tallyOf(files: SessionFile[]): string {
  if (files.length === 0) return 'Nothing was imported.';
  const cards = files.filter(({ kind }) => kind === 'card').length;
  const known = files.filter(({ alreadyHeld }) => alreadyHeld).length;
  const tally = `Imported ${plural(cards, 'driver card')} and ${plural(files.length - cards, 'vehicle file')}.`;
  return known > 0 ? `${tally} The hub already held ${formatCount(known)} of them.` : tally;
}
