import type { FlinkContext } from '../flink/context';
import { typeOf } from '../flink/extract';
import { rejected } from '../flink/extraction/failures';
import { childrenOf } from '../flink/traverse';
import { generic, unknown, type TypeInformation } from '../flink/type-information';
import { javaTypeOf, settled, type Value } from '../java/evaluation/values';
import { has } from '../java/symbols';
import { boxed, classType, erased, type JavaType } from '../java/types';
import { isDerivable } from './declarations';
import type { Element } from './reading';

/**
 * The element that a Java type implies where we do not see how Flink learns it. For a library's class that would go to
 * Kryo, the program most likely gives type information, so that stays unknown.
 */
export function assumed(context: FlinkContext, javaType: JavaType, reason: string): Element {
  const type = isDerivable(javaType) && javaType.kind !== 'wildcard' ? typeOf(context, javaType) : undefined;
  return { type: type && isPlausible(context, type) ? type : unknown(reason), javaType, evidence: 'declared' };
}

function isPlausible(context: FlinkContext, type: TypeInformation): boolean {
  if (type.kind === 'fails') return type.cause.kind === 'recursive';
  if (type.kind === 'generic') return context.classpath.pathHolding(type.className) !== undefined;
  return type.kind === 'pojo' || childrenOf(type).every((edge) => isPlausible(context, edge.type));
}

const tupleClass = /^org\.apache\.flink\.api\.java\.tuple\.Tuple\d+$/;

/** `TypeExtractor.getForObject`, which looks at a value's own class, and into tuples and rows. */
export function typeOfObject(context: FlinkContext, given: Value, declared: JavaType): TypeInformation {
  const value = settled(given);
  const className =
    value.kind === 'instance'
      ? value.className
      : value.kind === 'result' && value.name === 'of'
        ? value.owner
        : undefined;
  if (className !== undefined && 'args' in value && value.site) {
    const { typer, node } = value.site;
    const parts = (): TypeInformation[] =>
      value.args.map((arg, index) =>
        typeOfObject(context, arg, node.args[index] ? typer.typeOf(node.args[index]) : javaTypeOf(arg)),
      );
    const hasNull = value.args.some(({ kind }) => kind === 'null');
    if (tupleClass.test(className) && value.args.length > 0) {
      return hasNull ? rejected('a field of the first tuple is null') : { kind: 'tuple', className, elements: parts() };
    }
    if (className === 'org.apache.flink.types.Row' && value.kind === 'result') {
      if (hasNull) return generic(className, { kind: 'row' });
      return { kind: 'row', names: value.args.map((_, index) => `f${index}`), elements: parts() };
    }
    if (value.kind === 'instance' && !tupleClass.test(className)) return typeOf(context, classType(className));
  }

  const type = boxed(declared);
  const symbol = type.kind === 'class' ? context.classpath.find(type.name) : undefined;
  const isOpen = symbol && (has(symbol, 'abstract') || symbol.name === 'java.lang.Object');
  if (isOpen) return unknown('it depends on the class of the first value');
  return isDerivable(type)
    ? typeOf(context, symbol && !tupleClass.test(symbol.name) ? erased(type) : type)
    : unknown('the class of the first value is not known');
}
