import { expression, isKind, type Scope, type Value } from './expressions';
import { block, capitalised, spaced, type Author } from './wording';

export interface JavaClass {
  readonly name: string;
  readonly lines: readonly string[];
}

interface Field {
  readonly name: string;
  readonly type: string;
}

export interface Bean extends JavaClass {
  readonly style: Style;
  /** The first is a `String`, and serves as the key. */
  readonly fields: readonly Field[];
}

const soundStyles = ['accessors', 'accessors', 'accessors', 'public-fields', 'public-fields', 'record'] as const;
const brokenStyles = ['no-default-constructor', 'missing-setter', 'immutable'] as const;
type Style = (typeof soundStyles)[number] | (typeof brokenStyles)[number];

const commonTypes = ['String', 'String', 'long', 'long', 'int', 'double', 'boolean'];
const rarerTypes = `Long Integer Double BigDecimal Instant LocalDate byte[] String[] long[] float short`.split(' ');
const kryoTypes = ['List<String>', 'Map<String, Long>', 'Set<Long>', 'UUID', 'Object', 'Optional<String>'];

const getterName = ({ name, type }: Field) => `${type === 'boolean' ? 'is' : 'get'}${capitalised(name)}`;

/** How other code reads each field of a variable. */
export function readsOf({ style, fields }: Bean, variable: string): Value[] {
  return fields.map((field) => {
    const member = { 'public-fields': field.name, record: `${field.name}()` }[style as string];
    return { type: field.type, code: `${variable}.${member ?? `${getterName(field)}()`}` };
  });
}

export const keyOf = (bean: Bean, variable: string) => readsOf(bean, variable)[0].code;

/** Statements that declare a variable and fill it with a new bean. */
export function creation(scope: Scope, { name, style, fields }: Bean, variable: string): string[] {
  const valueOf = ({ type }: Field) =>
    isKind(type) ? expression(scope, type, 1) : ({ float: '0f', short: '(short) 0' }[type] ?? 'null');
  if (style !== 'accessors' && style !== 'public-fields') {
    return [`${name} ${variable} = new ${name}(${fields.map(valueOf).join(', ')});`];
  }
  const assignments = fields
    .slice(0, scope.author.between(2, 6))
    .map((field) =>
      style === 'accessors'
        ? `${variable}.set${capitalised(field.name)}(${valueOf(field)});`
        : `${variable}.${field.name} = ${valueOf(field)};`,
    );
  return [`${name} ${variable} = new ${name}();`, ...assignments];
}

export function enumeration(author: Author, name: string): JavaClass {
  const taken = new Set<string>();
  const constants = author.some(2, 9, () => [...author.javadoc(30), `${author.constantName(taken)},`]);
  return { name, lines: [...author.javadoc(80), ...block(`public enum ${name}`, constants.flat())] };
}

export const anyStyle = (author: Author, percentBroken: number): Style =>
  author.pick(author.chance(percentBroken) ? brokenStyles : soundStyles);

interface BeanPlan {
  readonly name: string;
  readonly style: Style;
  readonly fieldCount: number;
  /** Classes of the project that a field may hold. */
  readonly parts: readonly string[];
  /** How often a field has a type that goes to Kryo. */
  readonly percentKryo: number;
}

export function bean(author: Author, { name, style, fieldCount, parts, percentKryo }: BeanPlan): Bean {
  const taken = new Set(['id']);
  const anyType = () => {
    if (author.chance(percentKryo)) return author.pick(kryoTypes);
    return author.pick(parts.length > 0 && author.chance(12) ? parts : author.chance(25) ? rarerTypes : commonTypes);
  };
  const others = Array.from({ length: fieldCount - 1 }, () => ({ name: author.variableName(taken), type: anyType() }));
  const fields = [{ name: 'id', type: 'String' }, ...others];
  const parameters = fields.map((field) => `${field.type} ${field.name}`).join(', ');
  const javadoc = author.javadoc(85);
  if (style === 'record') {
    const check = block(`public ${name}`, ['Objects.requireNonNull(id, "id");']);
    const lines = block(`public record ${name}(${parameters})`, author.chance(40) ? check : []);
    return { name, style, fields, lines: [...javadoc, ...lines] };
  }

  const modifiers = { 'public-fields': 'public', immutable: 'private final' }[style as string] ?? 'private';
  const isSerializable = author.chance(50);
  const needsArguments = style !== 'accessors' && style !== 'public-fields';
  const hasDefault = style !== 'no-default-constructor' && style !== 'immutable';
  const documented = author.pick([0, 30, 100]);
  const assignments = fields.map((field) => `this.${field.name} = ${field.name};`);
  const members = [
    isSerializable ? ['private static final long serialVersionUID = 1L;'] : [],
    fields.flatMap((field) => [...author.javadoc(documented), `${modifiers} ${field.type} ${field.name};`]),
    hasDefault ? [`public ${name}() {}`] : [],
    needsArguments || author.chance(40) ? block(`public ${name}(${parameters})`, assignments) : [],
    ...(style === 'public-fields' ? [] : fields).flatMap((field, index) => [
      block(`public ${field.type} ${getterName(field)}()`, [`return ${field.name};`]),
      style === 'immutable' || (style === 'missing-setter' && index === 1)
        ? []
        : block(`public void set${capitalised(field.name)}(${field.type} ${field.name})`, [assignments[index]]),
    ]),
    ...objectMethods(author, name, fields.slice(0, author.between(1, 8))),
  ];
  const head = `public class ${name}${isSerializable ? ' implements Serializable' : ''}`;
  return { name, style, fields, lines: [...javadoc, ...block(head, spaced(members))] };
}

function objectMethods(author: Author, owner: string, fields: readonly Field[]): string[][] {
  const override = (head: string, ...body: string[]) => ['@Override', ...block(`public ${head}`, body)];
  const names = fields.map(({ name }) => name);
  const comparisons = fields.map(({ name, type }) =>
    /^[a-z]+$/.test(type) ? `${name} == that.${name}` : `Objects.deepEquals(${name}, that.${name})`,
  );
  const equality = [
    override(
      'boolean equals(Object o)',
      ...block('if (o == null || getClass() != o.getClass())', ['return false;']),
      `${owner} that = (${owner}) o;`,
      ...`return ${comparisons.join('\n        && ')};`.split('\n'),
    ),
    override('int hashCode()', `return Objects.hash(${names.join(', ')});`),
  ];
  const parts = names.map((name) => `        + " ${name}=" + ${name}`);
  const text = override('String toString()', `return "${owner}{"`, ...parts, "        + '}';");
  return [...(author.chance(55) ? equality : []), ...(author.chance(60) ? [text] : [])];
}
