import { diffArrays } from 'diff';

interface RangedLine {
  readonly text: string;
  readonly first: string;
  last: string;
}

/** One list of lines for all releases. A line that does not hold in all of them starts with its range. */
export function mergeReleases(linesByRelease: ReadonlyMap<string, readonly string[]>): string[] {
  const merged: RangedLine[] = [];
  let live: RangedLine[] = [];
  for (const [release, lines] of linesByRelease) {
    const previous = live;
    const changes = diffArrays(
      previous.map(({ text }) => text),
      [...lines],
    );
    live = [];
    let position = 0;
    for (const change of changes) {
      const old = change.added ? [] : previous.splice(0, change.count);
      const fresh = change.added ? change.value.map((text) => ({ text, first: release, last: release })) : [];
      merged.splice(position, 0, ...fresh);
      const touched = [...old, ...fresh];
      position = merged.findLastIndex((line) => line === touched.at(-1)) + 1;
      if (!change.removed) live.push(...touched);
    }
    for (const line of live) line.last = release;
  }
  const releases = [...linesByRelease.keys()];
  return merged.map(({ text, first, last }) =>
    first === releases[0] && last === releases.at(-1) ? text : `${first}-${last} ${text}`,
  );
}
