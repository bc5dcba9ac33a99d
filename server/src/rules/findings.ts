import type { SourceFile } from '../java/source-file';
import type { Workspace } from '../java/workspace';
import type { Finding } from './finding';

export const findingsIn: (workspace: Workspace, file: SourceFile) => readonly Finding[] = () => [];
