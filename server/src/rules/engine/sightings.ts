import type { FlinkContext } from '../../flink/context';
import type { TypeInformation } from '../../flink/type-information';
import { classesInType, pathTo } from '../../flow/classes-in-type';
import type { Use } from '../../flow/model';
import type { ClassSymbol, FieldSymbol } from '../../java/symbols';

/** One way in which a type gets to Flink. The use is absent for a class that is only taken to get there. */
export interface Route {
  readonly use: Use | undefined;
  readonly path: readonly FieldSymbol[];
}

/** The node is that of the owner, or of a subclass. */
export interface Sighting extends Route {
  readonly owner: ClassSymbol;
  readonly node: TypeInformation;
  readonly context: FlinkContext;
}

/** The source classes in a type. */
export function sightingsIn(type: TypeInformation, context: FlinkContext, use: Use | undefined): Sighting[] {
  return [...classesInType(context.classpath, type)].flatMap(([owner, steps]) =>
    steps.map((step) => ({ owner, node: step.node, context, use, path: pathTo(step) })),
  );
}
