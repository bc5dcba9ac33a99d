/** The limits of docs/limits.md. Each counts tokens or levels, so the same text always gives the same tree. */

/** Keeps recursive readers of the tree within the stack. */
export const MAX_DEPTH = 500;
/** Of those levels a class takes several, as each adds a scope to every name lookup in it. */
export const CLASS_DEPTH = 5;
/** Type arguments, casts and statements without braces, on which java-parser itself recurses. */
export const MAX_RECURSION = 50;
export const MAX_SHAPE_LENGTH = 20_000;

export const TOO_DEEP = `code is nested or chained more than ${MAX_DEPTH} levels deep`;
export const TOO_RECURSIVE = `type arguments, casts or statements without braces are nested more than ${MAX_RECURSION} deep`;
export const TOO_LONG = `an expression or declaration has more than ${MAX_SHAPE_LENGTH} tokens outside brackets`;

export class PastLimit extends Error {}
