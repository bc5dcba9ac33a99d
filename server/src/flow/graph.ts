import { schemaless } from '../flink/hints/producers';
import { classNamed } from '../flink/hints/spellings';
import { spreadItems, textOf } from '../java/evaluation/contents';
import { locationOf, optionsOf, settled, type Result } from '../java/evaluation/values';
import { asSupertype } from '../java/hierarchy';
import { untyped, type JavaType } from '../java/types';
import { roleInGraph } from './api';
import { argumentsOf, CallTypes, elementTypeOf, flowingFrom, type Argument } from './call-types';
import { readDescriptor, stateOf } from './descriptors';
import { applySetting, environmentOf } from './environments';
import { whyNotSummable } from './field-expressions';
import { distinct, statesOfFunction } from './function-states';
import { implicitStatesOf } from './implicit-states';
import { awaitsReturns, noteMissingType } from './missing-types';
import type { Label } from './model';
import { fieldsOf, keyOf } from './operator-keys';
import type { Element, Environment, Node, Reading, Stream } from './reading';
import { letEscape, newNode, streamOf } from './streams';
import { noteSubclasses } from './subclasses';

/** A call of Flink's API, with what it is given. */
interface Step {
  readonly reading: Reading;
  readonly environment: Environment;
  readonly call: Result;
  readonly args: readonly Argument[];
  readonly receiver: Stream | undefined;
  /** The receiver's streams, then the arguments'. */
  readonly sides: readonly Node[];
  readonly inputs: readonly Element[];
  readonly steps: readonly Result[];
  readonly types: CallTypes;
}

/** Adds what a call means to the graph of its job. */
export function readCall(reading: Reading, call: Result): void {
  const { classpath } = reading.evaluator;
  const { method, site } = call;
  if (!method?.owner.startsWith('org.apache.flink.') || method.declaration) {
    if (!call.owner?.startsWith('org.slf4j.')) for (const arg of call.args) letEscape(reading, arg);
    if (!method && call.receiver) letEscape(reading, call.receiver);
    return;
  }

  const receiverType = (): JavaType => (site.node.target ? site.typer.typeOf(site.node.target) : untyped);
  const receiver = call.receiver && streamOf(reading, call.receiver, receiverType);
  const args = argumentsOf(call);
  const given = args
    .filter(({ formal }) => roleInGraph(classpath, formal.kind === 'array' ? formal.element : formal))
    .flatMap(({ value, actual }) => spreadItems([value]).flatMap((item) => streamOf(reading, item, actual) ?? []));
  const streams = [...(receiver ? [receiver] : []), ...given];
  const sides = streams.flatMap((stream) => stream.sides);
  const owners = [call.receiver, ...(method.name === 'create' ? call.args : [])];
  const known =
    sides[0]?.environment ?? owners.map((owner) => owner && environmentOf(reading, settled(owner))).find(Boolean);

  const role = roleInGraph(classpath, method.returnType);
  if (!role) {
    if (known && (!receiver || call.name === 'getExecutionEnvironment')) applySetting(reading, known, call);
    else if (!known) environmentOf(reading, call);
    for (const arg of call.args) letEscape(reading, arg);
    if (receiver && /^(executeAndCollect|collectAsync|getTransformation)$/.test(call.name))
      letEscape(reading, call.receiver);
    return;
  }
  if (!known && !isTableConversion(call)) return;

  const environment = known ?? reading.likelyEnvironment();
  if (call.isConditional) environment.isComplete = false;
  const inputs = sides.map((side, index) => flowingFrom(reading, side, elementTypeOf(reading, receiverType(), index)));
  const steps = streams.flatMap((stream) => stream.steps);
  const step: Step = {
    reading,
    environment,
    call,
    args,
    receiver,
    sides,
    inputs,
    steps,
    types: new CallTypes(reading, environment, args, sides),
  };
  const stream =
    receiver && configures(call) ? configured(step, receiver) : role === 'step' ? prepared(step) : operated(step, role);
  reading.streams.set(call, stream);
}

function isTableConversion({ owner }: Result): boolean {
  return owner?.endsWith('StreamTableEnvironment') ?? false;
}

/** `uid`, `name`, `returns` and their kin change the operator that they follow. */
function configures({ owner, name }: Result): boolean {
  return (
    /(SingleOutputStreamOperator|DataStreamSource|DataStreamSink|ProcessConfigurable)$/.test(owner ?? '') &&
    !/^(getSideOutput|cache)$/.test(name)
  );
}

function configured({ reading, environment, call }: Step, stream: Stream): Stream {
  const [node] = stream.sides;
  if (!node) return stream;
  if (call.name !== 'returns') {
    for (const target of node.call ? [node] : node.inputs)
      target.settings.set(call.name, call.isConditional ? undefined : textOf(call.args[0]));
    return stream;
  }

  const at = locationOf(call.site);
  const { context } = environment.settings;
  const type = reading.readerOf(environment).read(call.args[0]);
  const javaType = elementTypeOf(reading, call.site.typer.typeOf(call.site.node));
  for (const target of node.call ? [node] : [node, ...node.inputs]) {
    const isMissing = target.output?.type.kind === 'fails';
    if (target.isConsumed && !isMissing && !call.isConditional) {
      const reason = 'returns comes after the next operator has taken the type';
      reading.faults.push({ kind: 'invalid-hint', at, context, reason, effect: 'fails' });
    } else if (!isMissing || (target.awaitsReturns && !target.isConsumed)) {
      target.output = { type, javaType, evidence: 'explicit' };
      target.isEntry = true;
    }
  }
  reading.labels.push({ at, parts: [{ role: 'element', type }], context });
  return stream;
}

/** A step such as `connect`, `where` or `window`, which adds no operator yet. */
function prepared(step: Step): Stream {
  const { reading, environment, call, args, types, inputs, receiver, sides, steps } = step;
  const key = keyOf(reading, environment, call, args, types, inputs[0]);
  if (key) labelKey(step, key);
  const given = args.map(({ value }) => reading.streams.get(value)?.key).find(Boolean);
  return { sides, key: key ?? receiver?.key ?? given, steps: [...steps, call] };
}

function operated(step: Step, role: 'stream' | 'sink'): Stream {
  const { reading, environment, call, args, types, inputs, receiver, sides, steps } = step;
  const selected = keyOf(reading, environment, call, args, types, inputs[0]);
  if (selected) labelKey(step, selected);
  const key = selected ?? receiver?.key;

  const formal = elementTypeOf(reading, call.method?.returnType ?? untyped);
  const output = role === 'stream' ? outputOf(step, formal) : undefined;
  const passedOn = types.sideOf(formal);
  const isKeptKnown = passedOn?.output !== undefined && passedOn.output === output;
  const functions = [...steps.filter(({ name }) => name === 'trigger'), call].flatMap(({ args: values }) =>
    values
      .flatMap((value) => optionsOf(settled(value)))
      .filter(
        (value) => value.kind === 'function' || (value.kind === 'instance' && isFunctionClass(step, value.className)),
      ),
  );
  for (const side of sides) consume(side);
  const node = newNode(environment, {
    at: locationOf(call.site),
    call,
    inputs: sides,
    output,
    key,
    isEntry: !isKeptKnown && call.name !== 'getSideOutput',
    awaitsReturns: awaitsReturns(call),
    functions,
  });

  if (!selected) node.states.push(...statesOf(step, node));
  noteSubclasses(reading, node);
  // Broadcast descriptors, like windows, belong to the operator that comes next.
  return { sides: [node], key: selected, steps: call.name === 'broadcast' ? [call] : [] };
}

function consume(node: Node): void {
  node.isConsumed = true;
  if (!node.call) node.inputs.forEach(consume);
}

function isFunctionClass({ reading }: Step, className: string): boolean {
  return (
    !/^java\.|TypeInfo$|StateDescriptor$|OutputTag$/.test(className) &&
    reading.evaluator.classpath.find(className)?.superclass !== undefined
  );
}

function outputOf(step: Step, formal: JavaType): Element {
  const { reading, environment, call, types, inputs } = step;
  const javaType = elementTypeOf(reading, call.site.typer.typeOf(call.site.node));
  const [input] = inputs;
  if (call.name === 'project' && input) {
    const type = fieldsOf(reading, environment, call, input.type, spreadItems(call.args), 'key');
    return { type, javaType, evidence: input.evidence };
  }
  const followsTable = /^to(Data|Changelog)Stream$/.test(call.name) || schemaless.test(classNamed(call.args[1]) ?? '');
  if (isTableConversion(call) && followsTable) {
    const className = javaType.kind === 'class' ? javaType.name : undefined;
    return {
      type: { kind: 'custom', className, provider: 'org.apache.flink.table.runtime.typeutils.ExternalTypeInfo' },
      javaType,
      evidence: 'explicit',
    };
  }
  return types.elementOf(formal, javaType);
}

const aggregateFunctionClass = 'org.apache.flink.api.common.functions.AggregateFunction';
const fieldAggregations = /^(sum|min|max|minBy|maxBy)$/;

function statesOf(step: Step, node: Node): Node['states'] {
  const { reading, environment, call, args, inputs, steps } = step;
  const { context } = environment.settings;
  const at = locationOf(call.site);
  const [input] = inputs;
  const aggregatesField = fieldAggregations.test(call.name);
  if (aggregatesField && input) {
    const [field] = fieldsOf(reading, environment, call, input.type, call.args.slice(0, 1), 'aggregate').elements;
    const reason = call.name === 'sum' && field ? whyNotSummable(field) : undefined;
    if (reason !== undefined) reading.faults.push({ kind: 'invalid-hint', at, context, reason, effect: 'fails' });
  }

  const accumulator = accumulatorOf(step);
  const reduces =
    aggregatesField || args.some(({ formal }) => formal.kind === 'class' && formal.name.endsWith('.ReduceFunction'));
  const implicit = implicitStatesOf({ call, steps, inputs, accumulator, reduces }).map(({ holds, ...state }) => {
    for (const element of holds.filter(({ type }) => type.kind !== 'fails')) {
      const isAccumulator = element === accumulator;
      reading.uses.push({
        ...element,
        role: isAccumulator ? 'accumulator' : 'state',
        at,
        inState: 'yes',
        isEntry: isAccumulator,
        environment,
      });
    }
    return {
      ...state,
      isImplicit: true,
      isUnion: false,
      at,
      owner: undefined,
      mapKey: undefined,
      hasTtl: 'no' as const,
      context,
    };
  });
  const own = node.functions.flatMap((value) =>
    value.kind === 'instance' ? statesOfFunction(reading, environment, value) : [],
  );
  const broadcast = steps
    .filter(({ name }) => name === 'broadcast')
    .flatMap((access) =>
      spreadItems(access.args).flatMap((value) => {
        const descriptor = readDescriptor(reading, environment, value);
        return descriptor ? [stateOf(descriptor, access, environment, undefined)] : [];
      }),
    );
  return distinct([...implicit, ...own, ...broadcast]);
}

function accumulatorOf({ reading, environment, call, args, types }: Step): Element | undefined {
  const argument = args.find(({ formal }) => formal.kind === 'class' && formal.name === aggregateFunctionClass);
  const variable = argument?.formal.kind === 'class' ? argument.formal.args[1] : undefined;
  if (!argument || !variable) return undefined;
  const javaType = asSupertype(reading.evaluator.classpath, argument.actual(), aggregateFunctionClass)?.args[1];
  const accumulator = types.elementOf(variable, javaType ?? untyped);
  noteMissingType(reading, environment, call, accumulator, false);
  return accumulator;
}

function labelKey({ reading, environment, call }: Step, key: Element): void {
  const parts: Label['parts'] = [{ role: 'key', type: key.type }];
  const { context } = environment.settings;
  reading.labels.push(...[locationOf(call.site), ...arrowsOf(call)].map((at) => ({ at, parts, context })));
}

/** The arrow of each lambda, and the name of each method reference, that is written in the call. */
export function arrowsOf({ site: { typer, node } }: Result): Label['at'][] {
  return node.args.flatMap((arg) => {
    if (arg.kind === 'lambda') return [{ file: typer.file, span: arg.arrow }];
    return arg.kind === 'method-reference' ? [{ file: typer.file, span: { start: arg.target.end, end: arg.end } }] : [];
  });
}
