import { typeOfClass } from '../flink/extract';
import type { TypeInformation } from '../flink/type-information';
import { resultsOfLambda, valuesIn } from '../java/code/results';
import type { Typer } from '../java/code/typer';
import { classAt } from '../java/declared-classes';
import type { Value } from '../java/evaluation/values';
import { isSubclass } from '../java/hierarchy';
import { resolveName } from '../java/name-lookup';
import { has } from '../java/symbols';
import type { ClassDeclaration, Expression } from '../syntax/tree';
import { walk } from '../syntax/walk';
import type { Node, Reading } from './reading';

/** Finds where a function emits or stores a subclass that PojoSerializer hands on to Kryo. */
export function noteSubclasses(reading: Reading, node: Node): void {
  const { context } = node.environment.settings;
  const declared = [node.output?.type, ...node.states.map(({ type }) => type)].flatMap((type) =>
    type?.kind === 'pojo' ? [type.className] : [],
  );
  const kryoSubclass = (className: string): { declared: string; actual: TypeInformation } | undefined => {
    if (declared.includes(className) || context.classpath.pathHolding(className) === undefined) return undefined;
    const base = declared.find((name) => isSubclass(context.classpath, className, name));
    const symbol = base === undefined ? undefined : context.classpath.find(className);
    const actual = symbol && !has(symbol, 'abstract') ? typeOfClass(context, className) : undefined;
    return base !== undefined && actual?.kind === 'generic' ? { declared: base, actual } : undefined;
  };

  for (const value of declared.length > 0 ? node.functions : []) {
    const code = codeOf(reading, value);
    if (!code || !classesNamedIn(code).some(kryoSubclass)) continue;
    const { typer } = code;
    for (const origin of handedToFlink(code).flatMap((expression) => originsOf(typer, expression))) {
      const type = origin.kind === 'method-reference' ? typer.typeOf(origin.target) : typer.typeOf(origin);
      const found = type.kind === 'class' ? kryoSubclass(type.name) : undefined;
      const span = origin.kind === 'new' ? origin.type : origin;
      if (found) reading.faults.push({ kind: 'subclass', at: { file: typer.file, span }, context, ...found });
    }
  }
}

interface Code {
  readonly typer: Typer;
  readonly node: Expression | ClassDeclaration;
}

function codeOf({ evaluator }: Reading, value: Value): Code | undefined {
  if (value.kind === 'function') return value.site;
  const source = value.kind === 'instance' ? evaluator.classpath.find(value.className)?.source : undefined;
  return source && { typer: evaluator.typerOf(source.file), node: source.declaration };
}

/** From the text alone, so that most functions' bodies are never parsed. */
function classesNamedIn({ typer: { file, classpath }, node }: Code): string[] {
  const scope = classAt(file, node.kind === 'class' ? node.body.start : node.start);
  const created = file.text
    .slice(node.start, node.end)
    .match(/(?<=\bnew\s+)[\p{L}\p{N}_$.]+|\p{Lu}[\p{L}\p{N}_$]*(?=::new|\.\w+\()/gu);
  return [...new Set(created)].flatMap((name) => {
    const type = scope && resolveName(classpath.workspace, scope, name.split('.'), node.end - 1);
    return type?.kind === 'class' ? [type.name] : [];
  });
}

const callbacks = /^(map\d?|reduce|join|select|getResult|createAccumulator|add|merge)$/;

function handedToFlink({ typer, node }: Code): Expression[] {
  if (node.kind === 'method-reference') return node.name.text === 'new' ? [node] : [];
  const handed = node.kind === 'lambda' ? resultsOfLambda(node) : [];
  walk(node, (part) => {
    if (part.kind === 'method' && part.body && callbacks.test(part.name.text))
      handed.push(...valuesIn(part.body.parse(), 'return'));
    if (part.kind !== 'call' || !/^(collect|collectWithTimestamp|update|add|put)$/.test(part.name.text)) return;
    if (typer.calls.calleeOf(part)?.method.owner.startsWith('org.apache.flink.')) handed.push(...part.args);
  });
  return handed;
}

function originsOf(typer: Typer, expression: Expression): Expression[] {
  if (expression.kind === 'cast') return originsOf(typer, expression.operand);
  if (expression.kind === 'conditional')
    return [expression.then, expression.otherwise].flatMap((it) => originsOf(typer, it));
  const meaning = expression.kind === 'name' ? typer.meaningOf(expression) : undefined;
  const initializer =
    meaning?.kind === 'local' && 'initializer' in meaning.local ? meaning.local.initializer : undefined;
  return initializer && initializer.end < expression.start ? originsOf(typer, initializer) : [expression];
}
