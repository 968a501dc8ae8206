import { Argument, Command } from 'commander';
import type { Benchmark, Options } from './harness';

const BENCHMARKS: Record<string, () => Promise<{ benchmark: Benchmark }>> = {
  epl: () => import('./epl'),
  'fleet-table': () => import('./fleet-table'),
  'ais-decode': () => import('./ais-decode'),
  'ais-pipeline': () => import('./ais-pipeline'),
  plans: () => import('./plans'),
  pages: () => import('./pages'),
  'ais-queries': () => import('./ais-pipeline/queries'),
  road: () => import('./road'),
  soap: () => import('./soap'),
  tachograph: () => import('./tachograph/benchmark'),
  views: () => import('./views'),
  width: () => import('./width'),
  replicas: () => import('./replicas'),
};

new Command('npm run bench --')
  .description('Measures Trimodal and its peers in turn. Run it on a quiet machine.')
  .addArgument(new Argument('[names...]', 'default: all').choices(Object.keys(BENCHMARKS)))
  .option('--rounds <n>', 'measured runs of each contender', Number, 5)
  .option('--no-warm-up', 'measure the first run too')
  .option('--scale <factor>', 'multiplies the size of the input', Number, 1)
  .action(async (names: string[], options: Options) => {
    for (const name of names.length > 0 ? names : Object.keys(BENCHMARKS)) {
      await (await BENCHMARKS[name]()).benchmark(options);
    }
  })
  .parseAsync()
  .catch((error: unknown) => {
    console.error(error);
    process.exit(1);
  });
