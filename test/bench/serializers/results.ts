/** The serializer that each form must get. */
export const serializers: Record<string, string> = {
  Tuple: 'TupleSerializer',
  POJO: 'PojoSerializer',
  Record: 'PojoSerializer',
  Avro: 'AvroSerializer',
  Kryo: 'KryoSerializer',
};

export const forms = Object.keys(serializers);

export const shapes = { numbers: 'Numbers', text: 'Text', nested: 'Nested' };

export interface Result {
  readonly shape: string;
  readonly form: string;
  readonly nanoseconds: number;
  readonly bytes: number;
}

export interface ReleaseResults {
  readonly release: string;
  readonly results: readonly Result[];
}

export function resultOf({ release, results }: ReleaseResults, shape: string, form: string): Result {
  const result = results.find((it) => it.shape === shape && it.form === form);
  if (!result) throw new Error(`JMH gave no result for ${form} on ${shape} with Flink ${release}`);
  return result;
}
