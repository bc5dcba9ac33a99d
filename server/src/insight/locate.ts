import type { Classpath } from '../java/classpath';
import { classesIn } from '../java/declared-classes';
import { fieldNamed } from '../java/hierarchy';
import type { Location } from '../java/source-file';
import type { FieldSymbol } from '../java/symbols';
import { simpleNameOf } from '../java/types';
import type { Workspace } from '../java/workspace';

export function placeOfClass(classpath: Classpath, className: string): Location | undefined {
  const source = classpath.find(className)?.source;
  return source && { file: source.file, span: source.declaration.name };
}

export function placeOfField(classpath: Classpath, { owner, source }: FieldSymbol): Location | undefined {
  const file = classpath.find(owner)?.source?.file;
  return file && source && { file, span: source.variable.name };
}

/** The classes of a binary or a simple name, as Flink's log gives it, or a field of theirs. */
export function locate(workspace: Workspace, className: string, fieldName?: string): Location[] {
  const simpleName = simpleNameOf(className);
  return workspace
    .pathsMentioning(simpleName)
    .toSorted()
    .flatMap((path) => workspace.file(path) ?? [])
    .flatMap(classesIn)
    .filter(({ name, declaration }) => name === className || declaration.name.text === className)
    .map(({ name, file, declaration }) => {
      const classpath = workspace.classpathOf(file);
      const field = fieldName === undefined ? undefined : fieldNamed(classpath, name, fieldName);
      return (field && placeOfField(classpath, field)) ?? { file, span: declaration.name };
    });
}
