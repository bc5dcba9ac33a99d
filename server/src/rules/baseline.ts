import { join } from 'node:path';
import type { Notice } from '../java/project';
import type { Workspace } from '../java/workspace';
import type { Finding } from './finding';

export type Baseline = readonly never[];
export const emptyBaseline: Baseline = [];

export function baselinePath(root: string): string {
  return join(root, 'kryoscope-baseline.json');
}

export const readBaseline: (root: string, text: string | undefined) => { baseline?: Baseline; mistakes: Notice[] } = () => ({ mistakes: [] });

export function withoutBaselined(_: Workspace, __: Baseline, findings: readonly Finding[]): readonly Finding[] {
  return findings;
}
