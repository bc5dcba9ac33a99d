/** A class that a line of Flink's log blames for Kryo, and where in the line its name stands. */
interface Mention {
  readonly className: string;
  readonly field: string | undefined;
  readonly start: number;
  readonly length: number;
}

const name = String.raw`[\p{L}_$][\p{L}\p{N}_$]*`;
const className = String.raw`(?<className>${name}(?:\.${name})*)`;

/** The wording of `TypeExtractor` and `GenericTypeInfo`. */
const patterns = [
  String.raw`[Cc]lass ${className} (?:[A-Za-z, ]{1,80} )?cannot be used as a POJO type`,
  String.raw`class ${className} does not contain a [gs]etter for field (?<field>${name})`,
  String.raw`Field ${className}#(?<field>${name}) will be processed as GenericType`,
  String.raw`type ${className} is treated as a generic type`,
].map((pattern) => new RegExp(pattern, 'du'));

export function mentionIn(line: string): Mention | undefined {
  // Flink writes "Class class a.B".
  const undoubled = line.replace('Class class ', '      class ');
  for (const pattern of patterns) {
    const { groups, indices } = pattern.exec(undoubled) ?? {};
    const [start, end] = indices?.groups?.className ?? [];
    if (groups?.className === undefined || start === undefined || end === undefined) continue;
    return { className: groups.className, field: groups.field, start, length: end - start };
  }
  return undefined;
}
