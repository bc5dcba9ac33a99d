import { expression, filled, isKind, kinds, scopeWith, type Kind, type Scope, type StaticMethod } from './expressions';
import { block, indented, type Author } from './wording';

export const anyKind = (author: Author): Kind => author.pick(author.chance(75) ? kinds.slice(0, 5) : kinds);

/** Random statements, and the scope that follows them. `exit` makes a statement that leaves the method. */
export function statements(
  start: Scope,
  count: number,
  exit: (scope: Scope) => string,
  depth = 2,
): { lines: string[]; scope: Scope } {
  const { author } = start;
  const lines: string[] = [];
  let scope = start;
  for (let index = 0; index < count; index++) {
    if (author.chance(8)) lines.push(`// ${author.sentence()}`);
    if (author.chance(depth > 1 ? 45 : 25)) {
      const [type, code, isAssignable] = [anyKind(author), author.variableName(scope.taken), author.chance(70)];
      lines.push(`${isAssignable ? '' : 'final '}${type} ${code} = ${expression(scope, type)};`);
      scope = scopeWith(scope, { code, type, isAssignable });
    } else if (depth > 0 && author.chance(depth * 28)) {
      lines.push(...compound(scope, exit, depth - 1));
    } else {
      lines.push(simple(scope));
    }
  }
  return { lines, scope };
}

function simple(scope: Scope): string {
  const { author } = scope;
  const targets = scope.values.filter(({ isAssignable }) => isAssignable);
  const target = targets.length > 0 && author.chance(80) ? author.pick(targets) : undefined;
  if (!target || !isKind(target.type)) {
    const values = author.some(0, 3, () => expression(scope, anyKind(author), 1));
    const message = `"${author.sentence()}${' {}'.repeat(values.length)}"`;
    return `LOG.${author.pick(['debug', 'info', 'warn'])}(${[message, ...values].join(', ')});`;
  }
  const updates: Record<Kind, string[]> = {
    String: [' += <String>'],
    long: [' +=|-= <long>', '++'],
    int: [' +=|*= <int>', '++', '--'],
    double: [' +=|*=|/= <double>'],
    boolean: [' &= <boolean>'],
    'List<String>': ['.add|remove(<String>)', '.removeIf(String::isEmpty)', '.sort(Comparator.naturalOrder())'],
    'Map<String, Long>': ['.put|putIfAbsent(<String>, <long>)', '.merge(<String>, <long>, Long::sum)', '.clear()'],
  };
  return `${target.code}${filled(scope, author.pick([` = <${target.type}>`, ...updates[target.type]]))};`;
}

function compound(scope: Scope, exit: (scope: Scope) => string, depth: number): string[] {
  const { author } = scope;
  const body = (inner = scope) => statements(inner, author.between(1, 3), exit, depth).lines;
  const fill = (form: string) => filled(scope, form, 3);
  const code = author.variableName(scope.taken);
  const condition = fill('if (<boolean>)');
  const failure = () => author.pick(['IllegalStateException', 'IllegalArgumentException', 'ArithmeticException']);
  return author.either(
    () => block(condition, body()),
    () => block(condition, [exit(scope)]),
    () => block(condition, [`throw new ${failure()}(${fill('<String>')});`]),
    () => [...block(condition, body(), '} else {'), ...indented(body()), '}'],
    () => [...block(condition, body(), fill('} else if (<boolean>) {')), ...indented(body()), '}'],
    () => block(fill(`for (String ${code} : <List<String>>)`), body(scopeWith(scope, { code, type: 'String' }))),
    () =>
      block(
        fill(`for (int ${code} = #digit; ${code} < <int>; ${code}++)`),
        body(scopeWith(scope, { code, type: 'int' })),
      ),
    () =>
      block(
        fill(`for (Map.Entry<String, Long> ${code} : [Map<String, Long>].entrySet())`),
        body(scopeWith(scope, { code: `${code}.getKey()`, type: 'String' })),
      ),
    () => block(fill('while (System.nanoTime() < <long>)'), [...body(), ...block(condition, ['break;'])]),
    () => [...block('try', body(), `} catch (${failure()} ${code}) {`), `    LOG.error("Skipped", ${code});`, '}'],
    () =>
      block(fill('switch (<int>)'), [
        ...author.some(1, 4, (label) => [`case ${label}:`, ...indented([simple(scope), 'break;'])]).flat(),
        'default:',
        `    ${exit(scope)}`,
      ]),
  );
}

/** A method of plain logic. */
export function method(outer: Scope, modifiers: string, name: string): { lines: string[]; signature: StaticMethod } {
  const { author } = outer;
  const taken = new Set(outer.taken);
  const parameters = author.some(0, 4, () => ({ type: anyKind(author), code: author.variableName(taken) }));
  const returns = anyKind(author);
  const exit = (scope: Scope) => `return ${expression(scope, returns)};`;
  const { lines, scope } = statements(scopeWith({ ...outer, taken }, ...parameters), author.between(1, 7), exit);
  const list = parameters.map(({ type, code }) => `${author.chance(10) ? 'final ' : ''}${type} ${code}`);
  return {
    lines: [
      ...author.javadoc(60, ...parameters.map(({ code }) => `@param ${code}`), '@return'),
      ...block(`${modifiers} ${returns} ${name}(${list.join(', ')})`, [...lines, exit(scope)]),
    ],
    signature: { name, parameters: parameters.map(({ type }) => type), returns },
  };
}

export const logger = (owner: string) => `private static final Logger LOG = LoggerFactory.getLogger(${owner}.class);`;
