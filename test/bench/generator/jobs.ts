import { creation, keyOf, readsOf, type Bean, type JavaClass } from './beans';
import { expression, filled, scopeWith, type Scope } from './expressions';
import type { KeyedFunction } from './functions';
import { logger, statements } from './statements';
import { block, indented, spaced } from './wording';

/** Statements that make a bean from a `value`, and hand it over. */
function conversion(scope: Scope, target: Bean, handOver: (result: string) => string): string[] {
  const result = scope.author.variableName(scope.taken);
  const logic = statements(scope, scope.author.below(3), () => 'throw new IllegalStateException();', 1);
  return [...logic.lines, ...creation(logic.scope, target, result), handOver(result)];
}

/** The calls that turn a stream of one bean into a stream of another. */
function step(outer: Scope, from: Bean, to: Bean): string[] {
  const scope = scopeWith(outer, ...readsOf(from, 'value'));
  const returning = () => conversion(scope, to, (result) => `return ${result};`);
  const collecting = () => conversion(scope, to, (result) => `out.collect(${result});`);
  const key = `.keyBy(value -> ${keyOf(from, 'value')})`;
  const anonymous = (call: string, head: string, body: string[]) =>
    block(call, ['@Override', ...block(`public ${head}`, body)], '})');
  return scope.author.either(
    () => block('.map(value ->', returning(), '})'),
    () => [`.filter(value -> ${expression(scope, 'boolean', 3)})`, ...block('.map(value ->', returning(), '})')],
    () => [
      ...block(`.flatMap((${from.name} value, Collector<${to.name}> out) ->`, collecting(), '})'),
      `.returns(${to.name}.class)`,
    ],
    () =>
      anonymous(`.map(new MapFunction<${from.name}, ${to.name}>()`, `${to.name} map(${from.name} value)`, returning()),
    () =>
      anonymous(
        `.process(new ProcessFunction<${from.name}, ${to.name}>()`,
        `void processElement(${from.name} value, Context context, Collector<${to.name}> out)`,
        collecting(),
      ),
    () => [
      key,
      filled(outer, '.window(TumblingEventTimeWindows.of(Duration.ofSeconds|ofMinutes(<long>)))', 1),
      `.reduce((value, other) -> ${expression(scope, 'boolean')} ? value : other)`,
      ...block('.map(value ->', returning(), '})'),
    ],
  );
}

function pipeline(
  outer: Scope,
  index: number,
  beans: readonly Bean[],
  { name, input, output, operator }: KeyedFunction,
) {
  const { author } = outer;
  const scope = { ...outer, taken: new Set<string>() };
  const [first, last] = [author.pick(beans), author.pick(beans)];
  const [source, keyed] = [author.variableName(scope.taken), author.variableName(scope.taken)];
  const chain = (head: string, ...calls: string[]) => [head, ...indented(indented(`${calls.join('\n')};`.split('\n')))];
  const parsing = conversion(scopeWith(scope, { code: 'line', type: 'String' }), first, (it) => `return ${it};`);
  const totals = scopeWith(scope, ...readsOf(output, 'value'));
  const ending = author.either(
    () => step(scope, output, last),
    () => [
      filled(totals, '.map(value -> Tuple2.of(<String>, <long>))'),
      '.returns(Types.TUPLE(Types.STRING, Types.LONG))',
      '.keyBy(pair -> pair.f0)',
      '.sum(1)',
    ],
  );
  return block(
    `private static void pipeline${index}(StreamExecutionEnvironment env, String path)`,
    spaced([
      chain(`DataStream<${first.name}> ${source} = env.readTextFile(path)`, ...block('.map(line ->', parsing, '})')),
      chain(
        `${author.pick(['DataStream', 'SingleOutputStreamOperator'])}<${output.name}> ${keyed} = ${source}`,
        ...step(scope, first, input),
        `.keyBy(value -> ${keyOf(input, 'value')})`,
        `.${operator}(new ${name}())`,
        `.uid("${keyed}-${index}")`,
        ...(author.chance(50) ? [`.name("${author.sentence()}")`] : []),
      ),
      chain(keyed, ...ending, author.pick(['.print()', '.sinkTo(new DiscardingSink<>())'])),
    ]),
  );
}

/** A job that runs each function, and goes round them again until it has `leastLines`. */
export function job(
  scope: Scope,
  name: string,
  beans: readonly Bean[],
  functions: readonly KeyedFunction[],
  leastLines: number,
): JavaClass {
  const pipelines: string[][] = [];
  while (pipelines.length < functions.length || pipelines.flat().length < leastLines) {
    pipelines.push(pipeline(scope, pipelines.length, beans, functions[pipelines.length % functions.length]));
  }
  const main = block('public static void main(String[] args) throws Exception', [
    'StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();',
    filled(scope, 'env.enableCheckpointing(<long>);'),
    ...pipelines.map((_, index) => `pipeline${index}(env, args[${index}]);`),
    `env.execute("${name}");`,
  ]);
  const members = spaced([[logger(name)], main, ...pipelines]);
  return { name, lines: [...scope.author.javadoc(90), ...block(`public class ${name}`, members)] };
}
