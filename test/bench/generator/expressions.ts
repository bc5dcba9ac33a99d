import type { Author } from './wording';

export const kinds = ['String', 'long', 'int', 'double', 'boolean', 'List<String>', 'Map<String, Long>'] as const;
export type Kind = (typeof kinds)[number];

export const isKind = (type: string): type is Kind => kinds.some((kind) => kind === type);

/** A variable, a field, or a call of a getter. */
export interface Value {
  readonly code: string;
  readonly type: string;
  readonly isAssignable?: boolean;
}

export interface StaticMethod {
  readonly name: string;
  readonly parameters: readonly Kind[];
  readonly returns: Kind;
}

export interface Scope {
  readonly author: Author;
  readonly values: readonly Value[];
  readonly methods: readonly StaticMethod[];
  /** The names of the enclosing method's variables. */
  readonly taken: Set<string>;
}

export const scopeWith = (scope: Scope, ...values: Value[]): Scope => ({
  ...scope,
  values: [...scope.values, ...values],
});

/** In a form, `<kind>` is any expression, `[kind]` is one that needs no parentheses, and `a|b` is a choice. */
const forms: Record<Kind, readonly string[]> = {
  String: [
    '[String] + <String>',
    '"#word: " + [long] + ", " + [String]',
    '[String].trim|toLowerCase|toUpperCase|strip()',
    '[String].substring(<int>)',
    '[String].substring(0, <int>)',
    '[String].replace(<String>, "#word")',
    '[String].split(",")[#digit]',
    'String.valueOf(<double>)',
    'String.format("%s/%d", <String>, <long>)',
    'String.join("-", <List<String>>)',
    '[List<String>].get(<int>)',
    'Optional.ofNullable(<String>).map(String::trim).orElse(<String>)',
    "new StringBuilder(<String>).append(':').append(<int>).toString()",
    '(<boolean> ? <String> : <String>)',
  ],
  long: [
    '[long] +|-|*|/|% <long>',
    '(<long> +|- <int>) *|/ [long]',
    'Math.max|min|floorMod(<long>, <long>)',
    'Math.round(<double>)',
    '(long) [double]',
    'Long.parseLong(<String>)',
    'Duration.ofSeconds|ofMinutes|ofHours(<long>).toMillis()',
    'System.currentTimeMillis() - [long]',
    '[Map<String, Long>].getOrDefault(<String>, 0L)',
    '[Map<String, Long>].values().stream().mapToLong(Long::longValue).sum()',
    '(<boolean> ? <long> : <long>)',
  ],
  int: [
    '[int] +|-|*|% <int>',
    '[String].length|hashCode()',
    '[String].indexOf|lastIndexOf|compareTo(<String>)',
    '[List<String>].size()',
    '[Map<String, Long>].size() - 1',
    '(int) (<long> %|/ [int])',
    'Long.compare(<long>, <long>)',
    'Math.abs(<int>)',
    '([int] <<|>>>|&|^ #digit)',
  ],
  double: [
    '[double] +|-|*|/ <double>',
    '(<double> - <long>) / [double]',
    '(double) [long] / [int]',
    'Math.sqrt|log|abs|floor(<double>)',
    'Math.pow|max|min(<double>, <double>)',
    'BigDecimal.valueOf(<double>).movePointLeft(<int>).doubleValue()',
    '-[double]',
  ],
  boolean: [
    '<long> >|<|>=|<=|==|!= <long>',
    '<double> >|< <double>',
    '<int> ==|>|<= #digit',
    '<boolean> &&|OR <boolean>',
    '!(<boolean>)',
    '[String] == null OR [String].isEmpty()',
    '[String].equals|startsWith|endsWith|contains(<String>)',
    'Objects.equals(<String>, <String>)',
    '![List<String>].contains(<String>)',
    '[Map<String, Long>].containsKey(<String>)',
  ],
  'List<String>': [
    'Arrays.asList(<String>, <String>)',
    'new ArrayList<String>([Map<String, Long>].keySet())',
    '[List<String>].subList(#digit, <int>)',
    '[List<String>].stream().sorted|distinct().limit(<long>).collect(Collectors.toList())',
    '[List<String>].stream().filter(#it -> #it.length() >|< #digit).map(String::trim).toList()',
  ],
  'Map<String, Long>': [
    'new TreeMap<String, Long>(<Map<String, Long>>)',
    'Map.<String, Long>of(<String>, Long.valueOf(<long>))',
    '[List<String>].stream().collect(Collectors.groupingBy((String #it) -> #it, Collectors.counting()))',
  ],
};

const kindPattern = kinds.join('|');
const hole = new RegExp(`<(${kindPattern})>|\\[(${kindPattern})\\]|#\\w+`, 'g');

function literal(author: Author, kind: Kind): string {
  return {
    String: () => `"${author.noun()}"`,
    long: () => `${author.between(1, 900) * author.pick([1, 10, 1000])}L`,
    int: () => `${author.between(1, 64)}`,
    double: () => `${author.between(0, 99)}.${author.between(1, 99)}`,
    boolean: () => author.pick(['true', 'false']),
    'List<String>': () => `List.of(${author.some(1, 4, () => `"${author.noun()}"`).join(', ')})`,
    'Map<String, Long>': () => 'new HashMap<String, Long>()',
  }[kind]();
}

/** Fills the holes of a form. */
export function filled(scope: Scope, form: string, depth = 2): string {
  const { author } = scope;
  let parameter: string | undefined;
  return form
    .replace(/\w+(\|\w+)+|(?<= )[^\w\s]+(\|([^\w\s|]+|OR))+(?= )/g, (choices) => author.pick(choices.split('|')))
    .replaceAll(' OR ', ' || ')
    .replace(hole, (text, any: Kind | undefined, primary: Kind | undefined, offset: number, whole: string) => {
      if (any) return whole.slice(0, offset).endsWith('ArrayList') ? text : expression(scope, any, depth - 1);
      if (primary) return operand(scope, primary, depth - 1);
      if (text === '#it') return (parameter ??= author.variableName(scope.taken));
      return text === '#digit' ? `${author.below(10)}` : author.noun();
    });
}

function operand(scope: Scope, kind: Kind, depth: number): string {
  const { author } = scope;
  const methods = depth > 0 && author.chance(20) ? scope.methods.filter(({ returns }) => returns === kind) : [];
  if (methods.length > 0) {
    const { name, parameters } = author.pick(methods);
    return `${name}(${parameters.map((parameter) => expression(scope, parameter, depth - 1)).join(', ')})`;
  }
  const values = scope.values.filter(({ type }) => type === kind);
  return values.length > 0 && author.chance(85) ? author.pick(values).code : literal(author, kind);
}

/** A random expression of a kind, nested at most `depth` deep. */
export function expression(scope: Scope, kind: Kind, depth = 2): string {
  const isPlain = depth <= 0 || scope.author.chance(depth > 1 ? 15 : 60);
  return isPlain ? operand(scope, kind, depth) : filled(scope, scope.author.pick(forms[kind]), depth);
}
