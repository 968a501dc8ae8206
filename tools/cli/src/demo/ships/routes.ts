import { DEFAULT_ROUTES, type Route } from '@trimodal/ais/generate';

/** They end in the approaches, because the map's coastlines are too coarse for harbours. */
// prettier-ignore
export const ROUTES: readonly Route[] = [
  ...DEFAULT_ROUTES,
  { ports: ['GBFAL', 'NLRTM'], halfWidthMiles: 3, waypoints: [[-4.8, 49.95], [-2.5, 50.1], [0.9, 50.5], [1.55, 51.0], [2.4, 51.6], [3.7, 52.0]] },
  { ports: ['GBDVR', 'FRCQF'], halfWidthMiles: 1, waypoints: [[1.42, 51.09], [1.75, 51.0]] },
  { ports: ['GBPME', 'FRCER'], halfWidthMiles: 2, waypoints: [[-0.95, 50.62], [-1.2, 50.3], [-1.6, 49.78]] },
  { ports: ['GBHRW', 'NLHVH'], halfWidthMiles: 2, waypoints: [[1.6, 51.9], [3.85, 52.03]] },
  { ports: ['GBTYN', 'NLIJM'], halfWidthMiles: 3, waypoints: [[-1.2, 55.03], [1.0, 54.2], [4.35, 52.5]] },
  { ports: ['BEZEE', 'DEBRV'], halfWidthMiles: 3, waypoints: [[3.0, 51.5], [3.8, 52.4], [4.5, 53.35], [6.0, 53.75], [7.85, 53.93]] },
  { ports: ['GBIMM', 'DKEBJ'], halfWidthMiles: 3, waypoints: [[0.45, 53.6], [4.0, 54.7], [7.95, 55.35]] },
  { ports: ['NOBGO', 'NLRTM'], halfWidthMiles: 4, waypoints: [[4.5, 60.1], [4.5, 58.8], [3.9, 55.0], [3.7, 52.2]] },
  { ports: ['NOKRS', 'DKHIR'], halfWidthMiles: 2, waypoints: [[8.15, 58.0], [9.85, 57.67]] },
  { ports: ['NOOSL', 'DKCPH'], halfWidthMiles: 2, waypoints: [[10.65, 58.85], [11.0, 57.8], [11.55, 57.4], [12.0, 56.75], [12.25, 56.25]] },
  { ports: ['DERSK', 'LTKLJ'], halfWidthMiles: 2, waypoints: [[12.0, 54.3], [12.35, 54.6], [13.2, 54.9], [14.5, 55.35], [16.0, 55.6], [20.8, 55.72]] },
  { ports: ['PLGDY', 'SEKAA'], halfWidthMiles: 2, waypoints: [[19.0, 54.55], [19.0, 54.8], [18.3, 55.05], [15.7, 55.95]] },
  { ports: ['IEDUB', 'GBLIV'], halfWidthMiles: 2, waypoints: [[-5.92, 53.32], [-4.6, 53.57], [-3.35, 53.53]] },
];
