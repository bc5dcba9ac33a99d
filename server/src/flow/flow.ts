import type { SourceFile } from '../java/source-file';
import type { Workspace } from '../java/workspace';
import type { Flow } from './model';

export const flowOf: (workspace: Workspace, file: SourceFile) => Flow = () => ({
  jobs: [],
  uses: [],
  states: [],
  faults: [],
  labels: [],
});
