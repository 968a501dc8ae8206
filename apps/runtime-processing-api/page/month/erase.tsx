import { Notice, plural } from '@trimodal/ui';
import { nameOf } from '@trimodal/ui/driver';
import { callApi, linkTo, useAction } from '@trimodal/ui/page';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Driver } from '../../src/fleet/responses';
import { Dialog } from '../dialog';
import { pathFor } from '../hub';
import { fleetOf, type View } from '../view';

export function Erase({
  view,
  driver,
  onErased,
}: {
  view: View;
  driver: Driver;
  onErased: () => void;
}): VNode {
  const [asking, setAsking] = useState(false);
  const erasing = useAction(async () => {
    await callApi(pathFor(view.tenant, `drivers/${encodeURIComponent(driver.driverKey)}`), {
      method: 'DELETE',
    });
    location.replace(linkTo(fleetOf(view)));
    onErased();
  });
  return (
    <div class="no-print">
      <button class="danger" onClick={() => setAsking(true)}>
        Erase this driver…
      </button>
      {asking && (
        <Dialog
          title={`Erase ${nameOf(driver)}?`}
          action="Erase for good"
          danger
          busy={erasing.busy}
          onConfirm={erasing.run}
          onClose={() => setAsking(false)}
        >
          <p>
            This deletes all of the driver’s activities and {plural(driver.downloadCount, 'card download')},
            and cannot be undone. Save any original that the law still requires you to keep.
          </p>
          <p class="muted">
            Downloads of vehicle units stay as they are, but the driver is no longer read from them.
          </p>
          {erasing.error && <Notice tone="bad">{erasing.error.message}</Notice>}
        </Dialog>
      )}
    </div>
  );
}
