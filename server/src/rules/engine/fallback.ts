import type { FlinkContext } from '../../flink/context';
import type { GenericType } from '../../flink/type-information';
import { ancestryOf } from '../../java/hierarchy';
import { Table } from '../../java/memo';
import type { Configuration } from '../../java/project';
import { has, instanceFields } from '../../java/symbols';
import { classType, partsOf, simpleNameOf, typeKey, type JavaType } from '../../java/types';
import { minorRelease } from '../wording';
import type { Exposure } from './exposures';
import { elementClass } from './kryo-parts';
import type { Outcome } from './rule';
import type { Route } from './sightings';

/** A node that goes to Kryo, within an exposed type. */
export interface Fallback {
  readonly node: GenericType;
  readonly exposure: Exposure;
  readonly configuration: Configuration;
  /** The fields from the exposed type to the node. */
  readonly path: Route['path'];
  /** Completes "Flink serializes ... with Kryo". */
  readonly what: string;
  /** A clause. */
  readonly because: string;
}

/** Cause, consequence and way out. The remedy is a sentence. */
export function fallsBack(fallback: Fallback, remedy: string): Outcome {
  const { node, exposure, configuration, what, because } = fallback;
  const { context, routes } = exposure;
  const crash = recordIn(context, node);
  const strictJob = routes.find(({ use }) => use?.job?.allowsGenericTypes === false)?.use?.job;
  const registered = context.kryoSerializers.get(node.className);

  const message = [
    `Flink ${routes.length > 0 ? 'serializes' : 'would serialize'} ${what} with Kryo: ${because}.`,
    registered && `The registered ${simpleNameOf(registered)} still runs inside Kryo.`,
    strictJob && `The job "${strictJob.name}" turns generic types off, so Flink rejects it.`,
    crash && `In Flink ${minorRelease(context)} Kryo throws on a record, such as ${simpleNameOf(crash)}.`,
    remedy,
  ]
    .filter(Boolean)
    .join(' ');
  if (routes.length === 0 || (!crash && !strictJob)) {
    const passesAllowed = (path: Route['path']): boolean => path.some(({ owner }) => configuration.allowsKryo(owner));
    const isAllowed =
      configuration.allowsKryo(elementClass(node)) ||
      ('className' in exposure.node && configuration.allowsKryo(exposure.node.className ?? '')) ||
      passesAllowed(fallback.path) ||
      (routes.length > 0 && routes.every(({ path }) => passesAllowed(path)));
    return { effect: routes.length > 0 ? 'kryo' : 'advice', message, routes, isAllowed };
  }
  return { effect: crash ? 'fails' : 'kryo', severity: 'error', message, routes };
}

const records = new Table<string | undefined>();

/** A record that Kryo meets in a node, on a release where it then throws. Kryo follows all but transient fields. */
function recordIn(context: FlinkContext, node: GenericType): string | undefined {
  const { classpath, release, kryoSerializers } = context;
  if (!release.has('kryoCrashesOnRecords') || kryoSerializers.has(node.className)) return undefined;
  const start = node.type ?? classType(elementClass(node));

  return classpath.workspace.memo(records, `${context.key}\n${typeKey(start)}`, () => {
    const classesIn = (type: JavaType): string[] => partsOf(type).flatMap((it) => (it.kind === 'class' ? it.name : []));
    const met = new Set(classesIn(start));
    for (const name of met) {
      if (name.startsWith('java.') || kryoSerializers.has(name)) continue;
      const { superclasses } = ancestryOf(classpath, name);
      const [symbol] = superclasses;
      if (!symbol || symbol.kind === 'enum') continue;
      const fields = superclasses.flatMap(instanceFields).filter((field) => !has(field, 'transient'));
      if (symbol.kind === 'record' && fields.length > 0) return name;
      if (symbol.source) for (const held of fields.flatMap(({ type }) => classesIn(type))) met.add(held);
    }
    return undefined;
  });
}
