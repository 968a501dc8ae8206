import { Card, formatBytes, formatCount, plural } from '@trimodal/ui';
import { Download } from '@trimodal/ui/page';
import type { VNode } from 'preact';
import { formatHour, type Hour } from './hours';

export function HourTable({ topic, hours }: { topic: string; hours: Hour[] }): VNode {
  return (
    <Card title="Downloads" aside={<span class="muted">{plural(hours.length, 'hour')}, as JSON lines</span>}>
      <div class="scroll">
        <table>
          <thead>
            <tr>
              <th>Hour (UTC)</th>
              <th class="number">Events</th>
              <th class="number wide-only">Size</th>
              <th class="number">Dropped</th>
              <th class="number no-print">Download</th>
            </tr>
          </thead>
          <tbody>
            {hours.map(({ hour, events, bytes, dropped }) => (
              <tr key={hour}>
                <th scope="row">{formatHour(hour)}</th>
                <td class="number">{formatCount(events)}</td>
                <td class="number wide-only muted">{events > 0 && formatBytes(bytes)}</td>
                <td class={`number ${dropped > 0 ? '' : 'muted'}`}>{formatCount(dropped)}</td>
                <td class="no-print">
                  <div class="row downloads">
                    {dropped > 0 && (
                      <Download
                        path={`/api/views/${topic}/${hour}?dropped=true`}
                        name={`${topic}-${hour}-dropped.jsonl`}
                      >
                        Dropped
                      </Download>
                    )}
                    {events > 0 && (
                      <Download path={`/api/views/${topic}/${hour}`} name={`${topic}-${hour}.jsonl`}>
                        Events
                      </Download>
                    )}
                  </div>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {hours.some(({ dropped }) => dropped > 0) && (
        <p class="muted">
          A record is dropped when it is no JSON object, has no time, comes too late or is dated in the
          future. It is kept all the same, with its reason, under the hour in which it reached Kafka.
        </p>
      )}
    </Card>
  );
}
