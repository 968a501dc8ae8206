export interface Options {
  /** Measured runs of each contender. */
  rounds: number;
  /** Whether an unmeasured run comes first. */
  warmUp: boolean;
  /** Multiplies the size of the input. 1 is the size that the docs report. */
  scale: number;
}

/** One run of one contender, which has checked its own output. */
export interface Sample {
  /** How many of the benchmark's items it handled. */
  items: number;
  wallSeconds: number;
  cpuSeconds: number;
  peakMb?: number;
  /** Further figures, such as `{ 'p99 ms': 4.2 }`. Each is reported as its median. */
  extra?: Record<string, number>;
}

export interface Comparison {
  job: string;
  /** What `Sample.items` counts. */
  unit: string;
  /** Which rate the ratios compare. */
  by: 'cpu' | 'wall';
  /** The least ratio of our rate to the first rival's that meets the goal. */
  target?: number;
  ours: () => Promise<Sample>;
  /** By name: peers, or a bare floor or ceiling. */
  rivals: Record<string, () => Promise<Sample>>;
}

export type Benchmark = (options: Options) => Promise<void>;
