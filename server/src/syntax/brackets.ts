/** Pairs brackets. Where braces do not balance, as while someone types, indentation says which one is at fault. */

import { INVALID } from './scanner.js';
import { Tokens } from './tokens.js';
import type { Span } from './tree.js';

/** Every bracket of the result has a partner: a missing `}` is supplied with no width, and other strays are invalid. */
export function pairedTokens(text: string, span: Span): Tokens {
  const tokens = Tokens.scan(text, span);
  const unclosed = pair(tokens);
  if (unclosed === 0) return tokens;
  const repaired = withClosers(tokens, missingClosers(tokens, unclosed));
  pair(repaired);
  return repaired;
}

/** Returns how many more braces open than close. */
function pair(tokens: Tokens): number {
  const open: number[] = [];
  let depth = 0;
  let strays = 0;
  for (let index = 0; index < tokens.length; index++) {
    const kind = tokens.kind(index);
    if (kind === '(' || kind === '[' || kind === '{') {
      open.push(index);
      if (kind === '{') depth++;
    } else if (kind === ')') close(tokens, open, '(', index);
    else if (kind === ']') close(tokens, open, '[', index);
    else if (kind === ';') abandonParentheses(tokens, open, true);
    else if (kind === '}') {
      abandonParentheses(tokens, open, false);
      if (depth === 0) strays++;
      else {
        depth--;
        close(tokens, open, '{', index);
      }
    }
  }
  for (const index of open) if (tokens.kind(index) !== '{') tokens.setKind(index, INVALID);
  return depth > 0 ? depth : -strays;
}

function close(tokens: Tokens, open: number[], opener: string, index: number): void {
  if (tokens.kind(open[open.length - 1] ?? -1) === opener) tokens.pair(open.pop() as number, index);
  else tokens.setKind(index, INVALID);
}

/** No parenthesis stays open past a `}`, and only that of `for` or `try` past a `;`. */
function abandonParentheses(tokens: Tokens, open: number[], keepsHeader: boolean): void {
  while (open.length > 0) {
    const top = open[open.length - 1] as number;
    if (tokens.kind(top) === '{') return;
    if (keepsHeader && (tokens.kind(top - 1) === 'for' || tokens.kind(top - 1) === 'try')) return;
    tokens.setKind(top, INVALID);
    open.pop();
  }
}

interface OpenBrace {
  readonly index: number;
  /** The indentation of the statement or member that it belongs to, whose header may be wrapped. */
  readonly indent: number;
  /** The first token directly in it that is indented too little to belong to it. */
  outdented?: number;
}

/** The tokens before which a `}` is missing, in order. Marks each `}` too many as invalid. */
function missingClosers(tokens: Tokens, unclosed: number): number[] {
  const open: OpenBrace[] = [];
  const missing: number[] = [];
  let itemIndent = tokens.indent(0);
  const abandon = (at: number): void => {
    const end = open.pop()?.outdented ?? at;
    missing.push(end);
    const outer = open.at(-1);
    if (outer && end < at) outer.outdented ??= firstOutdented(tokens, end, at, outer.indent);
  };
  for (let index = 0; index < tokens.length; index++) {
    const kind = tokens.kind(index);
    const previous = tokens.kind(index - 1);
    const indent = tokens.indent(index);
    const top = open.at(-1);
    if (kind === '}') {
      while (unclosed > missing.length && tokens.startsLine(index) && (open.at(-1)?.indent ?? 0) > indent)
        abandon(index);
      const opener = open.at(-1);
      if (opener === undefined || (unclosed < 0 && indent > Math.max(opener.indent, tokens.indent(opener.index)))) {
        tokens.setKind(index, INVALID);
        unclosed++;
      } else itemIndent = open.pop()?.indent ?? 0;
      continue;
    }
    if (top && isOutdented(tokens, index, top.indent)) top.outdented ??= index;
    const startsItem = previous === ';' || previous === '{' || previous === '}';
    if (tokens.startsLine(index)) itemIndent = startsItem ? indent : Math.min(itemIndent, indent);
    if (kind === '{') open.push({ index, indent: itemIndent });
  }
  while (open.length > 0) abandon(tokens.length);
  return missing.sort((a, b) => a - b);
}

function isOutdented(tokens: Tokens, index: number, indent: number): boolean {
  const kind = tokens.kind(index);
  return tokens.startsLine(index) && tokens.indent(index) <= indent && kind !== 'case' && kind !== 'default';
}

function firstOutdented(tokens: Tokens, from: number, to: number, indent: number): number | undefined {
  for (let index = from; index < to; index++) if (isOutdented(tokens, index, indent)) return index;
  return undefined;
}

function withClosers(tokens: Tokens, missing: readonly number[]): Tokens {
  const repaired = new Tokens(tokens.text, tokens.length + missing.length);
  for (let index = 0, next = 0; index <= tokens.length; index++) {
    for (; missing[next] === index; next++) {
      repaired.add('}', tokens.end(index - 1), tokens.end(index - 1), tokens.indent(index - 1), tokens.line(index - 1));
    }
    if (index === tokens.length) break;
    // The first pairing gave up on parentheses that only a missing brace kept apart.
    const first = tokens.text.charAt(tokens.start(index));
    const kind = '()[]'.includes(first) ? first : tokens.kind(index);
    repaired.add(kind, tokens.start(index), tokens.end(index), tokens.indent(index), tokens.line(index));
  }
  return repaired;
}
