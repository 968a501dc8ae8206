import type { Comparison, Options, Sample } from './benchmark';

export function median(values: number[]): number {
  return percentile(values, 50);
}

export function percentile(values: number[], percent: number): number {
  const sorted = Float64Array.from(values).sort();
  return sorted[Math.min(sorted.length - 1, Math.floor((sorted.length * percent) / 100))];
}

/** Runs the contenders in turn, so that noise meets them all alike, and prints their medians and ratios. */
export async function compare(comparison: Comparison, { rounds, warmUp }: Options): Promise<void> {
  const contenders = Object.entries({ Trimodal: comparison.ours, ...comparison.rivals });
  const samples = contenders.map((): Sample[] => []);
  for (let round = warmUp ? 0 : 1; round <= rounds; round++) {
    for (const [index, [name, measure]] of contenders.entries()) {
      if (process.stderr.isTTY)
        process.stderr.write(`\r\x1b[K${comparison.job}: ${name}, run ${round} of ${rounds}`);
      const sample = await measure();
      if (round > 0) samples[index].push(sample);
    }
  }
  if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  report(
    comparison,
    contenders.map(([name]) => name),
    samples,
  );
}

function report({ job, unit, by, target }: Comparison, names: string[], samples: Sample[][]): void {
  console.log(`\n${job}`);
  console.table(Object.fromEntries(names.map((name, index) => [name, summarise(samples[index], unit)])));
  const [ours, ...rivals] = samples.map((runs) => median(runs.map((run) => run.items / run[`${by}Seconds`])));
  rivals.forEach((rate, index) => {
    const ratio = ours / rate;
    const verdict =
      index === 0 && target ? ` (target ${target}×: ${ratio >= target ? 'met' : 'missed'})` : '';
    console.log(
      `${ratio.toFixed(2)}× ${names[index + 1]} per ${by === 'cpu' ? 'CPU second' : 'second'}${verdict}`,
    );
  });
}

function summarise(runs: Sample[], unit: string): Record<string, number> {
  const figures = runs.map(({ items, wallSeconds, cpuSeconds, peakMb, extra }): Record<string, number> => ({
    [`${unit}/s`]: items / wallSeconds,
    [`${unit}/CPU s`]: items / cpuSeconds,
    'wall s': wallSeconds,
    'CPU s': cpuSeconds,
    ...(peakMb !== undefined && { 'peak MB': peakMb }),
    ...extra,
  }));
  return Object.fromEntries(
    Object.keys(figures[0]).map((name) => [
      name,
      Number(median(figures.map((run) => run[name])).toPrecision(3)),
    ]),
  );
}
