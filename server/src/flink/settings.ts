import type { SourceFile } from '../java/source-file';
import type { Workspace } from '../java/workspace';
import type { FlinkContext } from './context';
import { releaseOf } from './releases';

/** The context of a file's code outside any job: its module's release and configuration file. */
export function contextOf(workspace: Workspace, file: SourceFile): FlinkContext {
  const classpath = workspace.classpathOf(file);
  const release = releaseOf(file.module.flink?.version);
  return { classpath, release, factories: new Map(), kryoSerializers: new Map(), key: classpath.key };
}
