import type { FlinkContext } from '../../flink/context';
import { typeOfClass } from '../../flink/extract';
import { contextOf } from '../../flink/settings';
import type { TypeInformation } from '../../flink/type-information';
import { filesDependingOn } from '../../flow/reach';
import { classesIn } from '../../java/declared-classes';
import { Table } from '../../java/memo';
import type { SourceFile } from '../../java/source-file';
import { symbolOf } from '../../java/source-symbols';
import type { ClassSymbol } from '../../java/symbols';
import type { Workspace } from '../../java/workspace';
import { isDataShaped } from './data-shaped';
import { sightingsIn, type Sighting } from './sightings';

const assumedClasses = new Table<readonly ClassSymbol[]>();

/** The classes that count as reaching Flink with no use: those of `types`, and loose data-shaped ones. */
export function assumedClassesIn(workspace: Workspace, file: SourceFile): readonly ClassSymbol[] {
  const { forcesTypes, isForcedIn } = workspace.project.placeOf(file.path).configuration;
  const takesData = isLoose(workspace, file);
  if (!forcesTypes && !takesData) return [];
  return workspace.memo(assumedClasses, file.path, () => {
    workspace.file(file.path);
    return classesIn(file)
      .map((declared) => symbolOf(workspace, declared))
      .filter(
        (it) => isForcedIn(it.name) || (isLoose(workspace, file) && isDataShaped(workspace.classpathOf(file), it)),
      );
  });
}

/** Tuples and type factories describe data, and run nothing. A fix that adds a factory must not end the check. */
const flinkApi = /org\.apache\.flink\.(?!api\.(?:common|java)\.(?:typeinfo|typeutils|tuple)\b|types\b)/;
const flinkUse = new Table<boolean>();

/** Whether a file has no build, in a project that uses Flink nowhere. */
export function isLoose(workspace: Workspace, { module }: SourceFile): boolean {
  const usesFlink = (): boolean => workspace.paths().some((path) => flinkApi.test(workspace.file(path)?.text ?? ''));
  return module.buildFile === undefined && !workspace.memo(flinkUse, '', usesFlink);
}

const looseSightings = new Table<ReadonlyMap<SourceFile, readonly Sighting[]>>();
const forcing = new Table<boolean>();

/** Where the classes of a file are assumed classes, or lie in their fields. */
export function assumedSightings(workspace: Workspace, file: SourceFile): readonly Sighting[] {
  // Nearly every loose class is assumed, so one walk serves all files.
  if (isLoose(workspace, file) && file.role === 'main') {
    const files = (): SourceFile[] => workspace.paths().flatMap((path) => workspace.file(path) ?? []);
    const byFile = workspace.memo(looseSightings, '', () => sightingsFrom(workspace, files().filter(isMain)));
    return byFile.get(file) ?? [];
  }
  const forcesAny = (): boolean =>
    workspace.paths().some((path) => workspace.project.placeOf(path).configuration.forcesTypes);
  const others = workspace.memo(forcing, '', forcesAny) ? filesDependingOn(workspace, file).filter(isMain) : [];
  return sightingsFrom(workspace, new Set([file, ...others])).get(file) ?? [];
}

function isMain({ role }: SourceFile): boolean {
  return role === 'main';
}

function sightingsFrom(workspace: Workspace, files: Iterable<SourceFile>): Map<SourceFile, Sighting[]> {
  const roots = new Map<string, { context: FlinkContext; elements: TypeInformation[] }>();
  for (const file of files) {
    for (const { name } of assumedClassesIn(workspace, file)) {
      const context = contextOf(workspace, file);
      const group = roots.get(context.key) ?? { context, elements: [] };
      group.elements.push(typeOfClass(context, name));
      roots.set(context.key, group);
    }
  }

  const byFile = new Map<SourceFile, Sighting[]>();
  for (const { context, elements } of roots.values()) {
    // As the fields of one row, the classes are walked together, and what they share only once.
    for (const sighting of sightingsIn({ kind: 'row', names: [], elements }, context, undefined)) {
      const file = sighting.owner.source?.file;
      if (file) byFile.set(file, [...(byFile.get(file) ?? []), sighting]);
    }
  }
  return byFile;
}
