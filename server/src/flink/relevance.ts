import type { Relevance } from '../java/evaluation/evaluator';
import { partsOf } from '../java/types';

/** Code without any of these words does nothing with a job, a state or a type hint, and is never parsed. */
const inPlay = new RegExp(
  [
    'ExecutionEnvironment|DataStream|KeyedStream|StreamOperator|StateDescriptor|OutputTag|TypeHint|TypeInfo|Types\\.',
    '\\bget\\w*State\\s*\\(|GenericTypes|generic-types|GENERIC_TYPES|serialization-config|SERIALIZATION_CONFIG',
    '\\.\\s*(keyBy|process|returns|addSource|fromSource|fromData|fromElements|addSink|sinkTo|execute|executeAsync)\\s*\\(',
    '\\benv\\b',
  ].join('|'),
);

const carriers =
  /^java\.lang\.Class$|^org\.apache\.flink\.(?!util\.Collector$|api\.java\.tuple\.|types\.|table\.(data|types)\.)/;

export const flinkRelevance: Relevance = {
  ofSignature: ({ parameters, returnType }) =>
    [...parameters, returnType].flatMap(partsOf).some((type) => type.kind === 'class' && carriers.test(type.name)),
  ofCode: ({ text }, { start, end }) => inPlay.test(text.slice(start, end)),
};
