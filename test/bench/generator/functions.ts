import { creation, keyOf, readsOf, type Bean, type JavaClass } from './beans';
import { expression, filled, scopeWith, type Scope, type StaticMethod, type Value } from './expressions';
import { anyKind, logger, method, statements } from './statements';
import { block, spaced } from './wording';

interface Helper extends JavaClass {
  readonly methods: readonly StaticMethod[];
}

export interface KeyedFunction extends JavaClass {
  readonly input: Bean;
  readonly output: Bean;
  /** The method of `KeyedStream` that takes it. */
  readonly operator: 'process' | 'flatMap';
}

/** A class of plain logic, which knows nothing of Flink. */
export function helper(outer: Scope, name: string): Helper {
  const { author } = outer;
  const taken = new Set<string>();
  const isStatic = author.chance(50);
  const fields = author.some(1, 5, () => ({
    type: anyKind(author),
    code: isStatic ? author.constantName(taken) : author.variableName(taken),
    isAssignable: !isStatic,
  }));
  const scope = { ...outer, taken };
  const declarations = fields.map(
    ({ type, code }) => `private ${isStatic ? 'static final ' : ''}${type} ${code} = ${expression(scope, type, 1)};`,
  );
  const modifiers = () => (isStatic ? 'public static' : author.pick(['public', 'public', 'private', 'protected']));
  const methods = author.some(2, 12, () => method(scopeWith(scope, ...fields), modifiers(), author.methodName(taken)));
  const members = [[logger(name)], declarations, ...methods.map(({ lines }) => lines)];
  return {
    name,
    lines: [...author.javadoc(90), ...block(`public ${isStatic ? 'final ' : ''}class ${name}`, spaced(members))],
    methods: isStatic ? methods.map(({ signature }) => ({ ...signature, name: `${name}.${signature.name}` })) : [],
  };
}

/** A state's type, its descriptor, and the statements that use it. */
function state(scope: Scope, field: string, input: Bean, stored: Bean) {
  const { author } = scope;
  const local = author.variableName(scope.taken);
  const hint = (type: string) =>
    author.pick([
      `${type}.class`,
      `TypeInformation.of(${type}.class)`,
      `TypeInformation.of(new TypeHint<${type}>() {})`,
    ]);
  const logic = (...values: Value[]) => statements(scopeWith(scope, ...values), 2, () => 'return;', 1).lines;
  return author.either(
    () => ({
      kind: 'Value',
      held: 'Long',
      hints: author.pick(['Types.LONG', 'Long.class']),
      use: [`Long ${local} = ${field}.value();`, filled(scope, `${field}.update(${local} == null ? 0L : <long>);`)],
    }),
    () => ({
      kind: 'Value',
      held: stored.name,
      hints: hint(stored.name),
      use: [...creation(scope, stored, local), `${field}.update(${local});`],
    }),
    () => ({
      kind: 'List',
      held: input.name,
      hints: hint(input.name),
      use: [
        ...block(`for (${input.name} ${local} : ${field}.get())`, logic(...readsOf(input, local))),
        `${field}.add(value);`,
      ],
    }),
    () => ({
      kind: 'Map',
      held: `String, ${input.name}`,
      hints: author.pick([
        `String.class, ${input.name}.class`,
        `Types.STRING, TypeInformation.of(${input.name}.class)`,
      ]),
      use: block(filled(scope, `if (!${field}.contains(<String>))`), [
        `${field}.put(${keyOf(input, 'value')}, value);`,
      ]),
    }),
  );
}

export function keyedFunction(outer: Scope, name: string, [input, output, stored]: Bean[]): KeyedFunction {
  const { author } = outer;
  const taken = new Set<string>();
  const operator = author.usually<KeyedFunction['operator']>(30, 'process', 'flatMap');
  const start = scopeWith({ ...outer, taken }, ...readsOf(input, 'value'));
  const { lines, scope } = statements(start, author.between(1, 6), () => 'return;');
  const states = author.some(1, 3, () => {
    const field = `${author.variableName(taken)}State`;
    return { field, ...state(scope, field, input, stored) };
  });
  const opening = states.flatMap(({ field, kind, held, hints }) => {
    const getter = `getRuntimeContext().get${kind === 'Value' ? '' : kind}State`;
    const descriptor = `new ${kind}StateDescriptor<>("${field}", ${hints})`;
    if (author.chance(50)) return [`${field} = ${getter}(`, `        ${descriptor});`];
    const expiry = `${field}Descriptor.enableTimeToLive(StateTtlConfig.newBuilder(Duration.ofDays(7)).build());`;
    return [
      `${kind}StateDescriptor<${held}> ${field}Descriptor = ${descriptor};`,
      ...(author.chance(25) ? [expiry] : []),
      `${field} = ${getter}(${field}Descriptor);`,
    ];
  });
  const hasTimer = operator === 'process' && author.chance(50);
  const work = [
    ...lines,
    ...states.flatMap(({ use }) => use),
    ...(hasTimer ? [filled(scope, 'context.timerService().registerEventTimeTimer(<long>);')] : []),
    ...creation(scope, output, 'result'),
    'out.collect(result);',
  ];
  const out = `Collector<${output.name}> out`;
  const override = (head: string, body: string[]) => [
    '@Override',
    ...block(`public void ${head} throws Exception`, body),
  ];
  const members = [
    [logger(name)],
    states.map(({ field, kind, held }) => `private transient ${kind}State<${held}> ${field};`),
    override('open(OpenContext openContext)', opening),
    operator === 'process'
      ? override(`processElement(${input.name} value, Context context, ${out})`, work)
      : override(`flatMap(${input.name} value, ${out})`, work),
    hasTimer
      ? override(
          `onTimer(long timestamp, OnTimerContext context, ${out})`,
          states.map(({ field }) => `${field}.clear();`),
        )
      : [],
    ...author.some(0, 3, () => method({ ...outer, taken }, 'private', author.methodName(taken)).lines),
  ];
  const parent = operator === 'process' ? 'KeyedProcessFunction<String, ' : 'RichFlatMapFunction<';
  const head = `public class ${name} extends ${parent}${input.name}, ${output.name}>`;
  return { name, input, output, operator, lines: [...author.javadoc(90), ...block(head, spaced(members))] };
}
