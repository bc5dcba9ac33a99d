import type * as Tree from './tree';

/** Any node that has a kind. Variables, parameters, cases and annotations have none: their owner lists what they hold. */
export type SyntaxNode = Tree.Member | Tree.Statement | Tree.Expression | Tree.TypeNode;

type Children = readonly (SyntaxNode | undefined)[];

/** Says which bodies and initializers to enter, which parses them. */
type Enters = boolean | ((code: Tree.Span) => boolean);

/** The nodes directly in a node, in source order. */
export function childrenOf(node: SyntaxNode, enters: Enters = true): SyntaxNode[] {
  return partsOf(node, enters).filter((child) => child !== undefined);
}

/** Visits parents before their children. Return false from `visit` to skip what a node holds. */
export function walk(root: SyntaxNode, visit: (node: SyntaxNode) => unknown, enters: Enters = true): void {
  if (visit(root) === false) return;
  for (const child of partsOf(root, enters)) if (child) walk(child, visit, enters);
}

/** The nodes that enclose an offset, outermost first. A node's end counts, unless another node starts there. */
export function pathAt(unit: Tree.CompilationUnit, offset: number): SyntaxNode[] {
  const encloses = ({ start, end }: Tree.Span): boolean => start <= offset && offset <= end;
  const path: SyntaxNode[] = [];
  let candidates: readonly SyntaxNode[] = unit.classes;
  for (;;) {
    const node = candidates.find((it) => encloses(it) && offset < it.end) ?? candidates.find(encloses);
    if (!node) return path;
    path.push(node);
    candidates = childrenOf(node, encloses);
  }
}

function entered<T>(code: Tree.Deferred<T> | undefined, enters: Enters): T | undefined {
  return code && (typeof enters === 'boolean' ? enters : enters(code)) ? code.parse() : undefined;
}

const ofAnnotation = ({ type, values }: Tree.AnnotationNode): Children => [type, ...values.map(({ value }) => value)];
const ofAnnotations = ({ annotations }: Tree.Modified): Children => annotations.flatMap(ofAnnotation);
const ofParameter = (parameter: Tree.Parameter): Children => [...ofAnnotations(parameter), parameter.type];
const ofBounds = (parameters: readonly Tree.TypeParameterNode[]): Children => parameters.flatMap((it) => it.bounds);

/** The variables of `int a, b` share one type node, which is listed once. */
function ofVariables(variables: readonly Tree.Variable[]): Children {
  const children: (SyntaxNode | undefined)[] = [];
  let previous: number | undefined;
  for (const { type, initializer } of variables) {
    children.push(type?.start === previous ? undefined : type, initializer);
    previous = type?.start;
  }
  return children;
}

function partsOf(node: SyntaxNode, enters: Enters): Children {
  switch (node.kind) {
    case 'class':
      return [
        ...ofAnnotations(node),
        ...ofBounds(node.typeParameters),
        ...node.components.flatMap(ofParameter),
        node.superclass,
        ...node.interfaces,
        ...node.members,
      ];
    case 'field':
      return [...ofAnnotations(node), node.type, ...node.variables.map((it) => entered(it.initializer, enters))];
    case 'method':
    case 'constructor':
    case 'compact-constructor':
      return [
        ...ofAnnotations(node),
        ...ofBounds(node.typeParameters),
        node.returnType,
        ...node.parameters.flatMap(ofParameter),
        ...node.thrown,
        ...(entered(node.body, enters) ?? []),
      ];
    case 'initializer':
      return entered(node.body, enters) ?? [];
    case 'named':
      return node.args;
    case 'wildcard':
      return [node.upper, node.lower];
    case 'array':
      return 'element' in node ? [node.element] : [node.type, ...node.sizes, ...(node.elements ?? [])];
    case 'block':
      return node.statements;
    case 'local':
      return ofVariables(node.variables);
    case 'expression':
      return [node.expression];
    case 'return':
    case 'throw':
    case 'yield':
      return [node.value];
    case 'if':
    case 'conditional':
      return [node.condition, node.then, node.otherwise];
    case 'loop':
      return [...node.header, node.body].sort((a, b) => a.start - b.start);
    case 'for-each':
      return [node.variable.type, node.iterable, node.body];
    case 'try':
      return [...node.resources, node.body, ...node.catches.flatMap((it) => [it.variable.type, it.body]), node.last];
    case 'other':
      return [...node.expressions, ...node.statements];
    case 'select':
    case 'method-reference':
      return [node.target];
    case 'this':
    case 'super':
      return [node.qualifier];
    case 'type':
    case 'class-literal':
      return [node.type];
    case 'index':
      return [node.array, node.index];
    case 'cast':
      return [node.type, node.operand];
    case 'instanceof':
      return [node.operand, node.type, ...ofVariables(node.bindings).filter((it) => it?.start !== node.type.start)];
    case 'unary':
      return [node.operand];
    case 'binary':
      return node.operands;
    case 'assignment':
      return [node.target, node.value];
    case 'switch':
      return [
        node.selector,
        ...node.cases.flatMap((it) => [...it.labels, ...ofVariables(it.bindings), it.guard, ...it.body]),
      ];
    case 'annotation':
      return ofAnnotation(node.annotation);
    case 'call':
      return [node.target, ...node.typeArgs, ...node.args];
    case 'new':
      return [node.outer, node.type, ...node.args, node.body];
    case 'lambda':
      return [...ofVariables(node.parameters), node.body];
    case 'primitive':
    case 'literal':
    case 'name':
    case 'unreadable':
      return [];
  }
}
