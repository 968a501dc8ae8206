import { clockIn } from '@trimodal/plans/calendar';
import { spanOf } from '@trimodal/processing/time';
import { Card, Facts } from '@trimodal/ui';
import { FileWarnings, SignatureBadge } from '@trimodal/ui/driver';
import { Download, Loaded, useApi } from '@trimodal/ui/page';
import type { VNode } from 'preact';
import type { FileList, TachographFileInfo } from '../../src/files/responses';
import type { Downloads } from '../../src/fleet/responses';
import { gapsInWords, NextDownload } from '../deadlines';
import { pathFor } from '../hub';
import type { View } from '../view';

interface Props {
  view: View;
  of: Downloads;
  query: Record<string, string>;
}

export function Originals({ view, of: downloads, query }: Props): VNode {
  const held = useApi<FileList>(pathFor(view.tenant, 'tachograph-files', query));
  const clock = clockIn(view.zone);
  return (
    <Card title="Downloads" class="no-print originals">
      <Facts
        of={{
          'Last download': downloads.lastDownloadAt && clock.date(downloads.lastDownloadAt),
          'Next due': <NextDownload of={downloads} clock={clock} />,
          Gaps: gapsInWords(downloads, clock) || 'None',
        }}
      />
      <Loaded from={held}>
        {({ files }) =>
          files.length > 0 && (
            <table>
              <thead>
                <tr>
                  <th>Original file</th>
                  <th>Covers</th>
                  <th class="wide-only">Uploaded</th>
                  <th>Signature</th>
                </tr>
              </thead>
              <tbody>
                {files.map((file) => (
                  <Original key={file.fileId} view={view} file={file} />
                ))}
              </tbody>
            </table>
          )
        }
      </Loaded>
    </Card>
  );
}

function Original({ view, file }: { view: View; file: TachographFileInfo }): VNode {
  const { fileId, fileName, coveredFrom: from, coveredTo: to, warnings, imported } = file;
  return (
    <tr>
      <td>
        <Download path={pathFor(view.tenant, `tachograph-files/${fileId}`)} name={fileName}>
          {fileName}
        </Download>
        <FileWarnings warnings={imported ? warnings : ['Not imported: drop it on this page', ...warnings]} />
      </td>
      {/* A download's days are UTC's. */}
      <td>{from && to ? clockIn('UTC').dates(spanOf({ from, to })) : 'No activities'}</td>
      <td class="wide-only">{clockIn(view.zone).date(file.uploadedAt)}</td>
      <td>
        <SignatureBadge status={file.signatureStatus} />
      </td>
    </tr>
  );
}
