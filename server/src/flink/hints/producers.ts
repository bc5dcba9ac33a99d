import { javaTypeOf, settled, type Value } from '../../java/evaluation/values';
import { asSupertype, methodsNamed } from '../../java/hierarchy';
import type { JavaType } from '../../java/types';
import { typeOf } from '../extract';
import type { TypeInformation } from '../type-information';
import { typeHintClass, typeInformationClass, type HintReader } from './reader';

export const queryableClass = 'org.apache.flink.api.java.typeutils.ResultTypeQueryable';

/** Their type information comes from a schema, so their Java type does not tell it. */
export const schemaless =
  /^org\.apache\.(flink\.types\.Row|flink\.table\.data\.\w*RowData|avro\.generic\.(Generic|Indexed)Record)$/;

/**
 * What `getProducedType()` returns for a source, a format or a schema. A library's is taken to follow the type
 * information, class or schema that it was built with. Absent where we cannot tell.
 */
export function producedType(reader: HintReader, given: Value, depth = 0): TypeInformation | undefined {
  const value = settled(given);
  if (depth > 8) return undefined;
  if (value.kind === 'choice') {
    const options = value.options.map((option) => producedType(reader, option, depth + 1));
    return options.every((option) => option !== undefined) ? reader.agreed(options) : undefined;
  }
  if (value.kind === 'instance') {
    const [own] = methodsNamed(reader.context.classpath, value.className, 'getProducedType');
    if (own?.declaration?.body) return reader.read(reader.evaluator.enter(own, value, []));
  } else if (value.kind !== 'result') return undefined;

  if (value.kind === 'result' && value.name === 'forGeneric') {
    const provider = 'org.apache.flink.formats.avro.typeutils.GenericRecordAvroTypeInfo';
    return { kind: 'custom', className: 'org.apache.avro.generic.GenericRecord', provider };
  }

  const args = ingredientsOf(reader, value).map(settled);
  const hint = args.findLast((arg) => reader.is(arg, typeInformationClass) || reader.is(arg, typeHintClass));
  if (hint) return reader.read(hint);
  const inner = args.findLast((arg) => isProducer(reader, arg));
  if (inner) return producedType(reader, inner, depth + 1);

  const element = declaredElement(reader, javaTypeOf(value));
  const literal = args.find(
    (arg) =>
      arg.kind === 'class' && 'name' in arg.type && element && 'name' in element && arg.type.name === element.name,
  );
  if (literal) return reader.read(literal);
  const isDerived = element?.kind === 'class' ? !schemaless.test(element.name) : element?.kind === 'array';
  return element && isDerived ? typeOf(reader.context, element) : undefined;
}

/** The arguments of its constructor, or of each call on the builder that made it. */
function ingredientsOf(reader: HintReader, value: Value): readonly Value[] {
  if (value.kind === 'instance') {
    const own = reader.evaluator.heap.construct(value)?.args ?? [];
    return [...own, ...value.calls.filter(({ name }) => name !== 'getProducedType').flatMap(({ args }) => args)];
  }
  if (value.kind !== 'result') return [];
  const earlier = value.receiver ? ingredientsOf(reader, settled(value.receiver)) : [];
  return [...earlier, ...value.args, ...value.calls.flatMap(({ args }) => args)];
}

function isProducer(reader: HintReader, value: Value): boolean {
  if (value.kind === 'choice') return value.options.every((option) => isProducer(reader, option));
  if (value.kind === 'class' || value.kind === 'constant') return false;
  if (reader.is(value, queryableClass)) return true;
  if (
    value.kind === 'instance' &&
    methodsNamed(reader.context.classpath, value.className, 'getProducedType').length > 0
  )
    return true;
  const type = javaTypeOf(value);
  return 'name' in type && /(DeserializationSchema|Deserializer|InputFormat|StreamFormat|BulkFormat)$/.test(type.name);
}

const producerClasses = [
  queryableClass,
  'org.apache.flink.connector.file.src.reader.StreamFormat',
  'org.apache.flink.connector.file.src.reader.BulkFormat',
];

function declaredElement({ context }: HintReader, type: JavaType): JavaType | undefined {
  return producerClasses.map((ancestor) => asSupertype(context.classpath, type, ancestor)?.args[0]).find(Boolean);
}
