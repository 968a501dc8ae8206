import { Empty } from '@trimodal/ui';
import { type DriverFindings, InfringementLetter } from '@trimodal/ui/driver';
import { linkTo, Loaded, type Resource } from '@trimodal/ui/page';
import type { VNode } from 'preact';
import { monthName, type MonthView } from './view';

/** The letters by themselves, so that they are all that is printed. */
export function Letters({ view, from }: { view: MonthView; from: Resource<DriverFindings[]> }): VNode {
  const addressed = from.data?.filter(({ compliance }) => compliance.infringements.length > 0) ?? [];
  return (
    <>
      <div class="row spread no-print letter-bar">
        <a class="back" href={linkTo({ ...view, show: undefined })}>
          ‹ Back
        </a>
        <button class="primary" disabled={addressed.length === 0} onClick={() => print()}>
          Print {addressed.length > 1 ? `${addressed.length} letters` : 'the letter'}
        </button>
      </div>
      <Loaded from={from}>
        {() =>
          addressed.length === 0 ? (
            <Empty title={`No infringements in ${monthName(view.month)}`} />
          ) : (
            addressed.map((findings) => (
              <InfringementLetter key={findings.driver.driverKey} findings={findings} />
            ))
          )
        }
      </Loaded>
    </>
  );
}
