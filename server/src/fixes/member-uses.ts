import { basename } from 'node:path';
import { filesDependingOn } from '../flow/reach';
import { sameSignature } from '../java/implicit-members';
import { factsIn, type Facts } from '../java/references';
import type { SourceFile } from '../java/source-file';
import { has, type FieldSymbol, type MethodSymbol } from '../java/symbols';
import type { Workspace } from '../java/workspace';
import { linesOf } from '../syntax/lines';
import type { Expression, Span } from '../syntax/tree';
import { childrenOf, type SyntaxNode } from '../syntax/walk';
import { sees } from './classes/family';
import type { EditableClass } from './editing/draft';
import { textOf } from './editing/layout';

type MemberSymbol = FieldSymbol | MethodSymbol;

export interface MemberUse {
  readonly member: MemberSymbol;
  readonly file: SourceFile;
  readonly facts: Facts;
  readonly node: Extract<Expression, { kind: 'name' | 'select' | 'call' | 'new' | 'method-reference' }>;
  /** The nodes around it, innermost first. */
  readonly parents: readonly SyntaxNode[];
}

/** Every use of these members of a class. Where some code may or may not use one, a clause that says where. */
export function usesOf(
  workspace: Workspace,
  owner: EditableClass,
  members: readonly MemberSymbol[],
): MemberUse[] | string {
  const uses: MemberUse[] = [];
  const home = owner.source.file;
  const shared = members.filter((member) => !has(member, 'private'));
  for (const file of new Set([home, ...(shared.length > 0 ? filesDependingOn(workspace, home) : [])])) {
    const found = sees(workspace, file, owner) ? usesIn(workspace, file, owner, file === home ? members : shared) : [];
    if (typeof found === 'string') return found;
    uses.push(...found);
  }
  return uses;
}

function usesIn(
  workspace: Workspace,
  file: SourceFile,
  owner: EditableClass,
  members: readonly MemberSymbol[],
): MemberUse[] | string {
  const words = [...new Set(members.map(({ name }) => (name === '<init>' ? owner.simpleName : name)))];
  const isHome = file === owner.source.file;
  const mentions = (span: Span): boolean => isHome || words.some((word) => textOf(file, span).includes(word));
  if (!mentions({ start: 0, end: file.text.length })) return [];

  const facts = factsIn(workspace, file);
  const uses: MemberUse[] = [];
  let doubt: string | undefined;
  const visit = (node: SyntaxNode, parents: readonly SyntaxNode[]): void => {
    if (doubt !== undefined || !mentions(node)) return;
    if (node.kind === 'unreadable') doubt = `the code at ${placeOf(file, node)} cannot be read`;
    if (isReference(node) && words.includes(wordOf(node, owner))) {
      const found = facts.memberOf(node);
      const member = found && members.find((it) => isSameMember(it, found));
      if (member) uses.push({ member, file, facts, node, parents });
      else if (!found && mayUse(facts, node, owner, members)) doubt = `the type at ${placeOf(file, node)} is not known`;
    }
    for (const child of childrenOf(node, mentions)) visit(child, [node, ...parents]);
  };
  for (const node of [...file.unit.unreadable, ...file.unit.classes]) visit(node, []);
  return doubt ?? uses;
}

function isReference(node: SyntaxNode): node is MemberUse['node'] {
  return ['name', 'select', 'call', 'new', 'method-reference'].includes(node.kind);
}

/** A constructor goes by its class's name. */
function wordOf(node: MemberUse['node'], { simpleName }: EditableClass): string {
  if (node.kind === 'new') return node.type.names.at(-1)?.text ?? '';
  if (node.kind === 'method-reference' && node.name.text === 'new') {
    const { target } = node;
    const name = target.kind === 'type' && target.type.kind === 'named' ? target.type.names.at(-1) : undefined;
    return (target.kind === 'name' || target.kind === 'select' ? target.name : name)?.text ?? '';
  }
  return node.name.text === 'this' ? simpleName : node.name.text;
}

function isSameMember(a: MemberSymbol, b: MemberSymbol): boolean {
  if (a.owner !== b.owner || a.name !== b.name) return false;
  return 'parameters' in a ? 'parameters' in b && sameSignature(a, b) : !('parameters' in b);
}

/** For a reference that was not resolved: its receiver has no known type, or an overload could not be chosen. */
function mayUse(
  facts: Facts,
  node: MemberUse['node'],
  owner: EditableClass,
  members: readonly MemberSymbol[],
): boolean {
  if (node.kind === 'name') return false;
  const name = wordOf(node, owner);
  const fits = members.some((member) => {
    if (!('parameters' in member)) return node.kind === 'select' && member.name === name;
    if (node.kind === 'select' || (member.name === '<init>' ? owner.simpleName : member.name) !== name) return false;
    return node.kind === 'method-reference' || member.isVarargs || member.parameters.length === node.args.length;
  });
  const receiver = node.kind === 'new' ? node : node.target;
  if (!fits || !receiver) return false;
  const type = facts.typeOf(receiver);
  return type.kind === 'class' ? type.name === owner.name : type.kind === 'unresolved' && type.name === '';
}

export function placeOf(file: SourceFile, { start }: Span): string {
  return `${basename(file.path)}:${linesOf(file.text).positionAt(start).line + 1}`;
}

/** Whether the use assigns to the field, or increments it. */
export function isWrite({ node, parents: [parent] }: MemberUse): boolean {
  if (parent?.kind === 'assignment') return parent.target === node;
  return parent?.kind === 'unary' && (parent.operator === '++' || parent.operator === '--');
}
