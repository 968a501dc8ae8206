import { knownTimeZone } from '@trimodal/plans/calendar';
import { localTimeZone } from '@trimodal/ui/driver';
import { Loaded, mountPage, useApi, useRoute } from '@trimodal/ui/page';
import type { VNode } from 'preact';
import type { TenantList } from '../src/fleet/responses';
import { API } from './hub';
import { TenantPage } from './tenant-page';
import { useReload } from './use-reload';
import './page.css';

const DEFAULT_TENANT = 'default';
const LOCAL_ZONE = localTimeZone();

function RoadPage(): VNode {
  const route = useRoute();
  const known = useApi<TenantList>(`${API}/tenants`);
  useReload(known);
  return (
    <div class="page road">
      <Loaded from={known}>
        {({ tenants }) => {
          const tenant =
            route.tenant ??
            (tenants.includes(DEFAULT_TENANT) ? DEFAULT_TENANT : (tenants.at(0) ?? DEFAULT_TENANT));
          const zone = knownTimeZone(route.zone ?? '') ?? LOCAL_ZONE;
          return (
            <TenantPage
              key={tenant}
              view={{ ...route, tenant, zone }}
              tenants={tenants}
              onImported={known.reload}
            />
          );
        }}
      </Loaded>
    </div>
  );
}

mountPage(<RoadPage />);
