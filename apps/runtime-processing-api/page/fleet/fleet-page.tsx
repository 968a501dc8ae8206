import { Failure, linkTo, useLoad } from '@trimodal/ui/page';
import type { VNode } from 'preact';
import { MonthChoice, ZoneChoice } from '../choices';
import { type Fleet, inBatches, loadFindings } from '../hub';
import { Letters } from '../letters';
import { type View, withMonth } from '../view';
import { Headlines } from './headlines';
import { shownRows } from './listing';
import { driverListing } from './listings';
import { Drivers, Vehicles } from './tables';
import { type FleetMonth, isChecked, useVerdicts, type VerdictCache } from './use-verdicts';

export function FleetPage({
  view: asked,
  fleet,
  cache,
}: {
  view: View;
  fleet: Fleet;
  cache: VerdictCache;
}): VNode {
  const view = withMonth(
    asked,
    fleet.drivers.map(({ lastActivityAt }) => lastActivityAt),
  );
  const { verdicts, loading } = useVerdicts(view, fleet, cache);
  const props = { view, fleet, verdicts };
  const tab = (list: string | undefined, label: string): VNode => (
    <a
      href={linkTo({ ...view, list, only: undefined, search: undefined, sort: undefined })}
      aria-current={view.list === list}
    >
      {label}
    </a>
  );
  return (
    <>
      <Failure of={loading} />
      {view.show === 'letters' ? (
        <FleetLetters {...props} />
      ) : (
        <>
          <Headlines {...props} />
          <section
            class="card"
            aria-label="Drivers and vehicles"
            aria-busy={!isChecked(props) && !loading.error}
          >
            <header>
              <nav class="tabs" aria-label="Tables">
                {tab(undefined, 'Drivers')}
                {tab('vehicles', 'Vehicles')}
              </nav>
              <div class="row no-print">
                {view.list !== 'vehicles' && <MonthChoice view={view} />}
                <ZoneChoice view={view} />
              </div>
            </header>
            {view.list === 'vehicles' ? <Vehicles {...props} /> : <Drivers {...props} />}
          </section>
        </>
      )}
    </>
  );
}

/** For the drivers that the table shows. */
function FleetLetters(props: FleetMonth): VNode {
  const { view, fleet, verdicts } = props;
  const letters = useLoad(isChecked(props) ? `${linkTo(view)} ${fleet.loadedAtMs}` : null, async (signal) => {
    const shown = shownRows(driverListing(view, fleet.drivers, verdicts), view);
    const addressed = shown.filter(({ driverKey }) => verdicts.get(driverKey)?.length);
    const findings = [];
    for (const batch of inBatches(addressed)) findings.push(...(await loadFindings(view, batch, signal)));
    return findings;
  });
  return <Letters view={view} from={letters} />;
}
