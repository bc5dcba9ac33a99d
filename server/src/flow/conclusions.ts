import type { Flaw, HintReader } from '../flink/hints/reader';
import { locationOf, optionsOf, siteOf, type Value } from '../java/evaluation/values';
import { erased, sameType, simpleNameOf, type JavaType } from '../java/types';
import { noteHolders } from './function-states';
import { arrowsOf } from './graph';
import { isSpellable, noteMissingType } from './missing-types';
import type { Fault, Flow, Job, Label, Operator, Use } from './model';
import type { Environment, Node, PendingUse, Reading } from './reading';

/** Turns what was read into a flow, now that no later call can change it. `entry` is `Class#method`. */
export function conclude(reading: Reading, entry: string): Flow {
  const { evaluator } = reading;
  noteHolders(reading, reading.likelyEnvironment(), [...evaluator.trace]);
  const reader = reading.readerOf(reading.likelyEnvironment());
  for (const event of [...evaluator.trace]) if (isHint(reader, event)) reader.read(event);

  const environments = [...new Set(reading.environments.values())];
  const jobs = new Map<Environment, Job>();
  for (const environment of [...environments, reading.detached]) {
    for (const node of environment.nodes) concludeNode(reading, node);
    const job = jobOf(reading, environment, jobs.size === 0 ? entry : `${entry}#${jobs.size + 1}`);
    if (job) jobs.set(environment, job);
  }

  const concluded = ({ environment, ...use }: PendingUse): Use => ({
    ...use,
    job: jobs.get(environment),
    context: environment.settings.context,
  });
  return {
    jobs: [...jobs.values()],
    uses: reading.uses.filter(isReportable).map(concluded),
    states: [],
    faults: [
      ...reading.faults,
      ...[...reading.readers.values()].flatMap((each) => each.flaws.map((flaw) => faultOf(reading, each, flaw))),
    ],
    labels: [...reading.labels, ...labelsOfNames(reading)],
  };
}

function isHint(reader: HintReader, event: Value): boolean {
  if (event.kind === 'result')
    return /^org\.apache\.flink\.api\.[\w.]+\.(Types|TypeInformation)$/.test(event.owner ?? '');
  return (
    event.kind === 'instance' &&
    event.site?.node.body !== undefined &&
    reader.is(event, 'org.apache.flink.api.common.typeinfo.TypeHint')
  );
}

/** Other failures are faults of the place that causes them. */
function isReportable({ type }: PendingUse): boolean {
  return type.kind !== 'fails' || type.cause.kind === 'recursive' || type.cause.kind === 'missing-dependency';
}

function concludeNode(reading: Reading, node: Node): void {
  const { environment, output, at, call, isEntry, escapes, awaitsReturns, isConsumed } = node;
  if (!output || !at) return;
  reading.uses.push({ ...output, role: 'stream', at, inState: escapes ? 'unknown' : 'no', isEntry, environment });
  if (!call) return;

  const mayGetReturns = awaitsReturns && escapes && !isConsumed;
  if (isEntry && !mayGetReturns) noteMissingType(reading, environment, call, output, awaitsReturns);
  if (call.name === 'keyBy') return;
  const accumulator = node.states.find(({ kind, isImplicit }) => isImplicit && kind === 'aggregating');
  const parts: Label['parts'] = [
    { role: 'element', type: output.type },
    ...(accumulator ? [{ role: 'accumulator', type: accumulator.type } as const] : []),
  ];
  reading.labels.push(
    ...[at, ...arrowsOf(call)].map((place) => ({ at: place, parts, context: environment.settings.context })),
  );
}

function jobOf(reading: Reading, environment: Environment, id: string): Job | undefined {
  const operators = new Map<Node, Operator>();
  const operatorsOf = (node: Node): Operator[] => {
    const operator = operators.get(node);
    return operator ? [operator] : node.inputs.flatMap(operatorsOf);
  };
  for (const node of environment.nodes) {
    const { call, at, output, key, settings, states } = node;
    if (!call || !at) continue;
    const functions = node.functions.flatMap((value) => (value.kind === 'instance' ? [value.className] : []));
    const inputs = [...new Set(node.inputs)].flatMap(operatorsOf);
    operators.set(node, {
      method: call.name,
      at,
      call: call.site.node,
      inputs,
      output: output?.type,
      key: key?.type,
      functions,
      settings,
      states,
    });
  }

  const at = environment.at ?? environment.nodes.find((node) => node.at)?.at;
  if (!at || operators.size === 0) return undefined;
  return {
    id,
    name: environment.name ?? simpleNameOf(id.slice(0, id.indexOf('#'))),
    at,
    variable: variableOf(reading, environment),
    ...environment.settings,
    settings: environment.calls,
    operators: [...operators.values()],
    isComplete: environment.isComplete && !reading.evaluator.hasSkipped && environment !== reading.detached,
  };
}

/** The local that is first given the environment, and the statement that declares it. */
function variableOf({ evaluator }: Reading, { value }: Environment): Job['variable'] {
  const site = value && siteOf(value);
  const statement = site?.typer.parentOf(site.node);
  const variable =
    statement?.kind === 'local' ? statement.variables.find(({ initializer }) => initializer === site?.node) : undefined;
  if (!site || !statement || !variable || evaluator.typerOf(site.typer.file).parentOf(statement)?.kind === 'try')
    return undefined;
  return { name: variable.name.text, after: { file: site.typer.file, span: statement } };
}

function faultOf(reading: Reading, { context }: HintReader, { site, reason, effect }: Flaw): Fault {
  const javaType = site.node.kind === 'class-literal' ? intendedBy(reading, site) : undefined;
  return { kind: 'invalid-hint', at: locationOf(site), context, reason, effect, repair: javaType && { javaType } };
}

/** What `Tuple2.class` is meant to say: the type argument of the same class in the type of the call that takes it. */
function intendedBy(reading: Reading, { typer, node }: Flaw['site']): JavaType | undefined {
  const call = typer.parentOf(node);
  if (node.kind !== 'class-literal' || (call?.kind !== 'call' && call?.kind !== 'new')) return undefined;
  const literal = typer.resolve(node.type, node);
  const type = typer.typeOf(call);
  const candidates = ('args' in type ? type.args : []).filter((arg) => sameType(erased(arg), literal));
  return candidates.length === 1 ? candidates.find((arg) => isSpellable(reading, arg)) : undefined;
}

function labelsOfNames(reading: Reading): Label[] {
  const created = [...reading.holders.keys()].flatMap((value) => {
    const site = siteOf(value);
    return site ? [{ at: locationOf(site), value }] : [];
  });
  return [...reading.evaluator.sightings, ...created].flatMap(({ at, value }) => {
    const stream =
      reading.streams.get(value) ??
      optionsOf(value)
        .map((option) => reading.streams.get(option))
        .find(Boolean);
    const elements =
      stream?.sides.flatMap(({ output }) => (output ? [{ role: 'element', type: output.type } as const] : [])) ?? [];
    const parts = reading.holders.get(value) ?? [
      ...elements,
      ...(stream?.key ? [{ role: 'key', type: stream.key.type } as const] : []),
    ];
    const { context } = (stream?.sides[0]?.environment ?? reading.likelyEnvironment()).settings;
    return parts.length > 0 ? [{ at, parts, context }] : [];
  });
}
