import { reasonOf } from '../flink/hints/reader';
import type { TypeInformation } from '../flink/type-information';
import { itemsOf } from '../java/evaluation/contents';
import { locationOf, type Result, type Value } from '../java/evaluation/values';
import { asSupertype } from '../java/hierarchy';
import { untyped } from '../java/types';
import type { Argument, CallTypes } from './call-types';
import { selectedField } from './field-expressions';
import { keyFault } from './keys';
import { noteMissingType } from './missing-types';
import type { Element, Environment, Reading } from './reading';

const keySelectorClass = 'org.apache.flink.api.java.functions.KeySelector';

/** The key that a call selects, with a `KeySelector`, by position or by name. */
export function keyOf(
  reading: Reading,
  environment: Environment,
  call: Result,
  args: readonly Argument[],
  types: CallTypes,
  input: Element | undefined,
): Element | undefined {
  const { context } = environment.settings;
  const at = locationOf(call.site);
  const selector = args.find(({ formal }) => formal.kind === 'class' && formal.name === keySelectorClass);
  const variable = selector?.formal.kind === 'class' ? selector.formal.args[1] : undefined;
  let key: Element;
  if (selector && variable && call.name !== 'partitionCustom' && !call.name.startsWith('sort')) {
    key = types.elementOf(
      variable,
      asSupertype(context.classpath, selector.actual(), keySelectorClass)?.args[1] ?? untyped,
    );
    noteMissingType(reading, environment, call, key, false);
  } else if (call.name === 'keyBy' && input) {
    // Connected streams name the same key once for each side.
    const fields = (call.owner?.endsWith('ConnectedStreams') ? call.args.slice(0, 1) : call.args).flatMap(
      (arg) => itemsOf(arg) ?? [arg],
    );
    key = {
      type: fieldsOf(reading, environment, call, input.type, fields, 'key'),
      javaType: untyped,
      evidence: input.evidence,
    };
  } else return undefined;

  if (key.type.kind === 'fails') return key;
  reading.uses.push({ ...key, role: 'key', at, inState: 'yes', isEntry: true, environment });
  const fault = call.name === 'equalTo' ? undefined : keyFault(context, key.type);
  if (fault) reading.faults.push({ ...fault, at, context });
  return key;
}

/** The tuple of the fields that a call names. One that Flink rejects is noted, and unknown. */
export function fieldsOf(
  reading: Reading,
  environment: Environment,
  call: Result,
  input: TypeInformation,
  fields: readonly Value[],
  purpose: 'key' | 'aggregate',
): TypeInformation & { kind: 'tuple' } {
  const elements = fields.map((field): TypeInformation => {
    const type = selectedField(input, field, purpose);
    const reason = type.kind === 'fails' ? reasonOf(type.cause) : undefined;
    if (reason === undefined) return type;
    reading.faults.push({
      kind: 'invalid-hint',
      at: locationOf(call.site),
      context: environment.settings.context,
      reason,
      effect: 'fails',
    });
    return { kind: 'unknown', reason };
  });
  return { kind: 'tuple', className: `org.apache.flink.api.java.tuple.Tuple${elements.length}`, elements };
}
