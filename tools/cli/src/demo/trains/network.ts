// An invented railway. It shares its first six stations with examples/trains.csv.

export const STATIONS = {
  CTR: 'Central',
  NHV: 'Northhaven',
  MLB: 'Millbrook',
  APT: 'Airport, Terminal 1',
  SGT: 'Southgate',
  RVS: 'Riverside',
  ALD: 'Alder Heath',
  DCK: 'Docklands',
  EXH: 'Exhibition Halls',
  FRN: 'Fernhill',
  HGM: 'Highmoor',
  LKS: 'Lakeside',
  OLD: 'Old Town',
  STB: 'Stonebridge',
  UNI: 'University',
  WMR: 'West Marsh',
};

export type StationCode = keyof typeof STATIONS;

export interface Line {
  /** Begins the number of each train, as in `IC 1024`. */
  category: string;
  /** Trains are numbered through the day from here: outward even, and inward odd. */
  firstNumber: number;
  /** Divides a day. */
  everyMinutes: number;
  /** The first departure of the day from either end. */
  firstMinute: number;
  dwellMinutes: number;
  /** Each with the running time from the one before, and the outward platform. Inward trains use the next. */
  stops: [station: StationCode, runMinutes: number, platform: number][];
}

// prettier-ignore
export const LINES: Line[] = [
  {
    category: 'IC', firstNumber: 1000, everyMinutes: 30, firstMinute: 0, dwellMinutes: 2,
    stops: [['HGM', 0, 1], ['NHV', 31, 3], ['MLB', 22, 3], ['CTR', 24, 7], ['APT', 20, 1], ['LKS', 38, 1]],
  },
  {
    category: 'RE', firstNumber: 2000, everyMinutes: 20, firstMinute: 15, dwellMinutes: 2,
    stops: [['SGT', 0, 1], ['RVS', 14, 1], ['CTR', 15, 3], ['STB', 13, 1], ['MLB', 11, 1], ['NHV', 26, 1]],
  },
  {
    category: 'RB', firstNumber: 3000, everyMinutes: 30, firstMinute: 8, dwellMinutes: 1,
    stops: [['CTR', 0, 5], ['OLD', 5, 3], ['FRN', 12, 1], ['ALD', 14, 1], ['HGM', 19, 3]],
  },
  {
    category: 'S', firstNumber: 4000, everyMinutes: 10, firstMinute: 3, dwellMinutes: 1,
    stops: [['WMR', 0, 1], ['UNI', 6, 1], ['OLD', 4, 1], ['CTR', 4, 1], ['EXH', 7, 1], ['APT', 15, 3]],
  },
  {
    category: 'S', firstNumber: 5000, everyMinutes: 15, firstMinute: 7, dwellMinutes: 1,
    stops: [['DCK', 0, 1], ['RVS', 8, 3], ['EXH', 9, 3], ['CTR', 7, 9], ['UNI', 8, 3], ['STB', 10, 3]],
  },
];
