/** The result of some work, and the milliseconds on the clock that it took. */
export async function timed<Result>(work: () => Result | Promise<Result>): Promise<[number, Result]> {
  const start = performance.now();
  const result = await work();
  return [performance.now() - start, result];
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Takes a few named figures several times over, and gives the median of each. */
export async function medians<Name extends string>(
  runs: number,
  measure: (run: number) => Promise<Record<Name, number>>,
): Promise<Record<Name, number>> {
  const samples: Record<Name, number>[] = [];
  for (let run = 0; run < runs; run++) samples.push(await measure(run));
  const names = Object.keys(samples[0]) as Name[];
  const entries = names.map((name) => [name, median(samples.map((sample) => sample[name]))]);
  return Object.fromEntries(entries);
}
