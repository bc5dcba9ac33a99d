import type { FlinkContext } from '../../flink/context';
import { typeOfClass } from '../../flink/extract';
import { contextOf } from '../../flink/settings';
import { childrenOf, nodesOf } from '../../flink/traverse';
import type { TypeInformation } from '../../flink/type-information';
import type { Use } from '../../flow/model';
import { flowsTouching, reachesOf, usesFlink } from '../pending-reach';
import type { Classpath } from '../../java/classpath';
import { classesIn } from '../../java/declared-classes';
import { ancestryOf } from '../../java/hierarchy';
import { Table } from '../../java/memo';
import type { Module } from '../../java/project';
import type { SourceFile } from '../../java/source-file';
import { symbolOf } from '../../java/source-symbols';
import type { ClassSymbol, FieldSymbol } from '../../java/symbols';
import type { Workspace } from '../../java/workspace';
import { isDataShaped } from './data-shaped';

/** One way in which a type gets to Flink. The use is absent for a class that is only taken to get there. */
export interface Route {
  readonly use: Use | undefined;
  readonly path: readonly FieldSymbol[];
}

/** What Flink makes of a type, and every way to it. With no route, nothing happens as yet. */
export interface Exposure {
  readonly node: TypeInformation;
  readonly context: FlinkContext;
  readonly routes: readonly Route[];
}

/** The node is that of the owner or of a subclass. */
export interface ClassExposure extends Exposure {
  readonly owner: ClassSymbol;
}

interface Sighting extends Route {
  readonly owner: ClassSymbol;
  readonly node: TypeInformation;
  readonly context: FlinkContext;
}

const reached = new Table<readonly ClassExposure[]>();

/** The classes of a file that reach Flink, or are taken to. */
export function exposuresIn(workspace: Workspace, file: SourceFile): readonly ClassExposure[] {
  return workspace.memo(reached, file.path, () => {
    workspace.file(file.path);
    const fromUses = symbolsIn(workspace, file).flatMap((owner) =>
      reachesOf(workspace, owner).map((reach) => ({ ...reach, owner, context: reach.use.context })),
    );
    const assumed = assumedSightings(workspace).get(file.path) ?? [];
    return grouped([...fromUses, ...privateSightings(workspace, file), ...assumed]);
  });
}

/** The data-shaped classes of a file that nothing leads to Flink, in a module where one day something may. */
export function bystandersIn(workspace: Workspace, file: SourceFile): ClassExposure[] {
  const context = contextOf(workspace, file);
  const exposed = new Set(exposuresIn(workspace, file).map(({ owner }) => owner.name));
  const owners = symbolsIn(workspace, file).filter(
    (it) => !exposed.has(it.name) && isDataShaped(context.classpath, it),
  );
  if (owners.length === 0 || !hasToDoWithFlink(workspace, file.module)) return [];
  return owners.flatMap((owner) => {
    const node = typeOfClass(context, owner.name);
    return { owner, context, routes: [], node: node.kind === 'unknown' ? (node.partial ?? node) : node };
  });
}

const flinkModules = new Table<boolean>();

function hasToDoWithFlink(workspace: Workspace, module: Module): boolean {
  if (module.dependsOnFlink || module.buildFile === undefined) return true;
  return workspace.memo(flinkModules, module, () =>
    filesWhere(workspace, (path) => workspace.project.placeOf(path).module === module).some(
      (file) => exposuresIn(workspace, file).length > 0,
    ),
  );
}

function filesWhere(workspace: Workspace, isWanted: (path: string) => boolean): SourceFile[] {
  return workspace
    .paths()
    .filter(isWanted)
    .flatMap((path) => workspace.file(path) ?? []);
}

function symbolsIn(workspace: Workspace, file: SourceFile): ClassSymbol[] {
  return classesIn(file).map((declared) => symbolOf(workspace, declared));
}

/** The owner's own node first, so that a message names the class at fault rather than a subclass. */
function grouped(sightings: readonly Sighting[]): ClassExposure[] {
  const byOwner = new Map<ClassSymbol, Map<TypeInformation, ClassExposure & { routes: Route[] }>>();
  for (const { owner, node, context, use, path } of sightings) {
    const byNode = byOwner.get(owner) ?? new Map<TypeInformation, ClassExposure & { routes: Route[] }>();
    const exposure = byNode.get(node) ?? { owner, node, context, routes: [] };
    exposure.routes.push({ use, path });
    byOwner.set(owner, byNode.set(node, exposure));
  }
  const isInherited = ({ owner, node }: ClassExposure): number => Number(classOfNode(node) !== owner.name);
  return [...byOwner.values()].flatMap((byNode) =>
    [...byNode.values()].sort((a, b) => isInherited(a) - isInherited(b)),
  );
}

function classOfNode(node: TypeInformation): string | undefined {
  if (node.kind === 'fails') return node.cause.kind === 'recursive' ? node.cause.field.owner : undefined;
  return node.kind === 'pojo' || node.kind === 'generic' ? node.className : undefined;
}

/** The source classes whose members make up a node. */
function ownersOf(classpath: Classpath, node: TypeInformation): ClassSymbol[] {
  const className = classOfNode(node);
  return className === undefined ? [] : ancestryOf(classpath, className).superclasses.filter(({ source }) => source);
}

function sightingsFrom(
  type: TypeInformation,
  context: FlinkContext,
  use?: Use,
  seen = new Set<TypeInformation>(),
): Sighting[] {
  const paths = new Map<TypeInformation, readonly FieldSymbol[]>(seen.has(type) ? [] : [[type, []]]);
  seen.add(type);
  for (const [node, path] of paths) {
    for (const { type: child, field } of childrenOf(node)) {
      if (!seen.has(child)) paths.set(child, field ? [...path, field] : path);
      seen.add(child);
    }
  }
  return [...paths].flatMap(([node, path]) =>
    ownersOf(context.classpath, node).map((owner) => ({ owner, node, context, use, path })),
  );
}

/** Local classes, and the classes of a test: only their own file can lead them to Flink. */
function privateSightings(workspace: Workspace, file: SourceFile): Sighting[] {
  const isPrivate = ({ source, name }: ClassSymbol): boolean =>
    source?.file === file && (file.role === 'test' || /\$\d/.test(name));
  const uses = flowsTouching(workspace, file).flatMap((flow) => flow.uses);
  const seen = new Set<TypeInformation>();
  const holdsLocal = ({ type }: Use): boolean => nodesOf(type, seen).some((it) => /\$\d/.test(classOfNode(it) ?? ''));
  if (file.role !== 'test' && !uses.some(holdsLocal)) return [];
  return uses.flatMap((use) => sightingsFrom(use.type, use.context, use)).filter(({ owner }) => isPrivate(owner));
}

const assumedTable = new Table<ReadonlyMap<string, readonly Sighting[]>>();

/** By file, all that `assumedClassesIn` leads to. */
function assumedSightings(workspace: Workspace): ReadonlyMap<string, readonly Sighting[]> {
  return workspace.memo(assumedTable, '', () => {
    const byFile = new Map<string, Sighting[]>();
    const seen = new Set<TypeInformation>();
    for (const file of filesWhere(workspace, (path) => mayAssume(workspace, path))) {
      const context = contextOf(workspace, file);
      for (const { name } of assumedClassesIn(workspace, file)) {
        for (const sighting of sightingsFrom(typeOfClass(context, name), context, undefined, seen)) {
          const path = sighting.owner.source?.file.path ?? '';
          if (file.role !== 'main' && path !== file.path) continue;
          const sightings = byFile.get(path) ?? [];
          sightings.push(sighting);
          byFile.set(path, sightings);
        }
      }
    }
    return byFile;
  });
}

function mayAssume(workspace: Workspace, path: string): boolean {
  const { module, configuration } = workspace.project.placeOf(path);
  return configuration.forcesTypes || isLoose(workspace, module);
}

function isLoose(workspace: Workspace, { buildFile }: Module): boolean {
  return buildFile === undefined && !usesFlink(workspace);
}

const assumedClasses = new Table<readonly ClassSymbol[]>();

/** The classes that count as reaching Flink with no use: those of `types`, and loose data-shaped ones. */
export function assumedClassesIn(workspace: Workspace, file: SourceFile): readonly ClassSymbol[] {
  return workspace.memo(assumedClasses, file.path, () => {
    workspace.file(file.path);
    if (!mayAssume(workspace, file.path)) return [];
    const { isForcedIn } = workspace.project.placeOf(file.path).configuration;
    const takesData = isLoose(workspace, file.module);
    return symbolsIn(workspace, file).filter(
      (symbol) => isForcedIn(symbol.name) || (takesData && isDataShaped(workspace.classpathOf(file), symbol)),
    );
  });
}
