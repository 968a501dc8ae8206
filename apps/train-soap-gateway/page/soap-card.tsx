import { Card } from '@trimodal/ui';
import { apiUrl, Copyable, currentKey } from '@trimodal/ui/page';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';

const ENDPOINT = apiUrl('/soap/TrainInfoService');
const OPERATIONS = ['NotifyArrival', 'NotifyDeparture', 'GetTrainStatus'] as const;

type Operation = (typeof OPERATIONS)[number];

/** A train that is three minutes late now, so it heads the board. */
function exampleFields(operation: Operation): Record<string, string> {
  const train = { trainNumber: 'IC 101' };
  if (operation === 'GetTrainStatus') return train;
  const minutesAgo = (minutes: number): string =>
    new Date(Date.now() - minutes * 60_000).toISOString().replace(/\.\d+/, '');
  return {
    ...train,
    stationCode: 'CTR',
    stationName: 'Central',
    scheduledTime: minutesAgo(3),
    actualTime: minutesAgo(0),
    platform: '7',
  };
}

function curlCommand(operation: Operation): string {
  return [
    `curl '${ENDPOINT.replaceAll("'", '%27')}' \\`,
    ...(currentKey() === null ? [] : ['  -H "Authorization: Bearer $TRIMODAL_API_KEY" \\']),
    `  -H 'Content-Type: text/xml; charset=utf-8' -H 'SOAPAction: "${operation}"' --data-binary '`,
    '<soap:Envelope xmlns:soap="http://schemas.xmlsoap.org/soap/envelope/">',
    '  <soap:Body>',
    `    <${operation}Request xmlns="urn:trimodal:train-info:v1">`,
    ...Object.entries(exampleFields(operation)).map(([name, value]) => `      <${name}>${value}</${name}>`),
    `    </${operation}Request>`,
    '  </soap:Body>',
    "</soap:Envelope>'",
  ].join('\n');
}

export function SoapCard(): VNode {
  const [operation, setOperation] = useState<Operation>('NotifyArrival');
  const command = useMemo(() => curlCommand(operation), [operation]);
  return (
    <Card title="Report trains over SOAP" class="soap no-print">
      <p class="muted">
        Point your client at the WSDL, <a href={`${ENDPOINT}?wsdl`}>{ENDPOINT}?wsdl</a>, or try a request:
      </p>
      <div class="tabs">
        {OPERATIONS.map((each) => (
          <button key={each} aria-pressed={each === operation} onClick={() => setOperation(each)}>
            {each}
          </button>
        ))}
      </div>
      <Copyable text={command} />
    </Card>
  );
}
