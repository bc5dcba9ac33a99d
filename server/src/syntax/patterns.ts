import { commaSeparated } from './boundaries';
import { nth, required, type Part } from './grammar';
import { bare } from './modifiers';
import type { Piece, Reader } from './reader';
import { readVariables } from './statements';
import type { Range } from './tokens';
import type { TypeNode, Variable } from './tree';
import { readType } from './type-nodes';

/** Reads `Order order` or `Pair(var left, Order right)`. */
export function readPattern(piece: Piece, part: Part): { type: TypeNode; bindings: readonly Variable[] } {
  const { reader, tokens } = piece;
  const type = readType(piece, required(part, 'type'));
  if (part.role === 'variables') return { type, bindings: readVariables(piece, part) };
  const components = commaSeparated(tokens, piece.inside(required(part, '(')), true);
  return { type, bindings: reader.nested(1, () => components.flatMap((range) => bindingsAt(reader, range) ?? [])) };
}

/** Returns undefined if the range is no pattern. */
export function bindingsAt(reader: Reader, range: Range): readonly Variable[] | undefined {
  const piece = reader.parse('pattern', bare(reader, range));
  return piece && readPattern(piece, nth(piece.root, 0)).bindings;
}
