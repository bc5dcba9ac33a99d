import { knownReleases } from '../../server/src/flink/releases';
import type { Answers } from './recorded';

/** What each file in suites/ exports as its default. A suite that throws counts as one failure. */
export type Suite = (run: Run) => void | Promise<void>;

export interface Run {
  /** Every release and full counts, instead of the quick slice. */
  readonly full: boolean;
  /** `quick` in the slice; `all` under `--full` and `--record`; what `--release` names, if it is given. */
  releases(quick: readonly string[], all?: readonly string[]): readonly string[];
  /** One test: the two are deeply equal. */
  check(name: string, actual: unknown, expected: unknown): void;
  /** One test for each answer of real Flink: it is the one in recorded/NAME.tsv. `--record` writes them there instead. */
  recorded(name: string, release: string, answers: Answers): void;
  /** Prints a figure that the suite measured. */
  note(text: string): void;
}

/** The first and the last patch of each minor release. */
export const allReleases = [...new Set(knownReleases.flatMap(({ first, last }) => [first, last]))];

const lastPatchOf = (minor: string): string => allReleases.findLast((name) => name.startsWith(minor)) ?? minor;

export const flink118 = lastPatchOf('1.18.');
export const flink120 = lastPatchOf('1.20.');
export const newestFlink = lastPatchOf('');
