import { contextOf } from '../flink/settings';
import { classesIn } from '../java/declared-classes';
import { resolveType } from '../java/name-lookup';
import type { SourceFile } from '../java/source-file';
import type { Workspace } from '../java/workspace';
import type { TypeNode } from '../syntax/tree';
import { walk } from '../syntax/walk';
import { declaredUses } from './declarations';
import { emptyPart, type Part } from './part';

export function partsIn(workspace: Workspace, file: SourceFile): Part[] {
  if (!/org\.apache\.flink|\b(extends|implements)\b[^{]*</.test(file.text)) return [];
  const context = contextOf(workspace, file);
  return classesIn(file).map((declared) => {
    const nodes: TypeNode[] = [];
    walk(declared.declaration, (node) => {
      if (node.kind === 'named') nodes.push(node);
      return node.kind !== 'named' && (node.kind !== 'class' || node === declared.declaration);
    });
    const uses = nodes.flatMap((span) => declaredUses(context, resolveType(workspace, declared, span), { file, span }));
    return { ...emptyPart, uses };
  });
}
