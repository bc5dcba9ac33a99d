import type { FlinkContext } from '../flink/context';
import { contextOf } from '../flink/settings';
import type { TypeInformation } from '../flink/type-information';
import type { SourceFile } from '../java/source-file';
import type { ClassSymbol, FieldSymbol } from '../java/symbols';
import type { Workspace } from '../java/workspace';
import { flowOf } from '../flow/flow';
import type { Flow, Use } from '../flow/model';
export interface Reach {
  use: Use;
  node: TypeInformation;
  path: readonly FieldSymbol[];
}
export const reachesOf = (w: Workspace, s: ClassSymbol): readonly Reach[] => [];
export const flowsTouching = (w: Workspace, f: SourceFile): readonly Flow[] => [flowOf(w, f)];
export const usesFlink = (w: Workspace): boolean => w.paths().some((p) => w.file(p)?.text.includes('org.apache.flink'));
export const contextOfClass = (w: Workspace, s: ClassSymbol): FlinkContext =>
  contextOf(w, (s.source?.file ?? w.file(w.paths()[0] ?? '')) as SourceFile);
