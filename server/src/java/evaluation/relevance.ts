import type { Span } from '../../syntax/tree';
import type { Classpath } from '../classpath';
import { ancestryOf } from '../hierarchy';
import type { SourceFile } from '../source-file';
import type { MethodSymbol } from '../symbols';
import type { JavaType } from '../types';

/** Which code is worth parsing and entering. */
export interface Relevance {
  ofType(type: JavaType): boolean;
  ofCode(file: SourceFile, code: Span): boolean;
}

/** Decided without parsing the body: by the method's signature, by its words, and by the fields that it names. */
export function isWorthEntering(classpath: Classpath, relevance: Relevance, method: MethodSymbol): boolean {
  const file = classpath.find(method.owner)?.source?.file;
  const body = method.declaration?.body;
  if (!file || !body) return false;
  const signature = [...method.parameters, method.returnType];
  if (signature.some((type) => relevance.ofType(type)) || relevance.ofCode(file, body)) return true;

  const text = file.text.slice(body.start, body.end);
  return ancestryOf(classpath, method.owner).superclasses.some(
    ({ source, fields }) => source && fields.some(({ name, type }) => relevance.ofType(type) && text.includes(name)),
  );
}
