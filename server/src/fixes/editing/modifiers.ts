import type { SourceFile } from '../../java/source-file';
import type { AnnotationNode, Modified, Name, Span } from '../../syntax/tree';
import type { Draft } from './draft';
import { indentAt, isOneLine, newlineOf, skipTrivia, startsLine } from './layout';
import { withOwnSpace } from './members';

type Declaration = Span & Modified;

const accessKeywords = ['public', 'protected', 'private'];

export function keywordOf({ modifiers }: Modified, ...keywords: string[]): Name | undefined {
  return modifiers.find(({ text }) => keywords.includes(text));
}

export function accessKeywordOf(declaration: Modified): Name | undefined {
  return keywordOf(declaration, ...accessKeywords);
}

export function setAccess(draft: Draft, file: SourceFile, declaration: Declaration, access: string): void {
  const current = accessKeywordOf(declaration);
  if (!current) draft.insert(file, firstWordOf(file, declaration), `${access} `);
  else if (current.text !== access) draft.replace(file, current, access);
}

/** Adds `static` or `final` in the customary order. Set the access first. */
export function addKeyword(draft: Draft, file: SourceFile, declaration: Declaration, keyword: string): void {
  if (keywordOf(declaration, keyword)) return;
  const earlier = [...accessKeywords, 'abstract', 'static'];
  const previous = declaration.modifiers.findLast(({ text }) => earlier.includes(text));
  if (previous) draft.insert(file, previous.end, ` ${keyword}`);
  else draft.insert(file, firstWordOf(file, declaration), `${keyword} `);
}

export function removeKeyword(draft: Draft, file: SourceFile, declaration: Declaration, keyword: string): void {
  const word = keywordOf(declaration, keyword);
  if (word) draft.replace(file, withOwnSpace(file, word), '');
}

/** After the annotations that it has: on a line of its own, unless those share the declaration's line. */
export function annotate(draft: Draft, file: SourceFile, declaration: Declaration, annotation: string): void {
  const offset = firstWordOf(file, declaration);
  const isComponent = !'};'.includes(file.text.charAt(declaration.end - 1));
  const isOwnLine = startsLine(file, offset) && !(isComponent && isOneLine(file, declaration));
  draft.insert(file, offset, annotation + (isOwnLine ? newlineOf(file) + indentAt(file, offset) : ' '));
}

/** The annotation as written, found by its simple name. */
export function annotationNamed({ annotations }: Modified, simpleName: string): AnnotationNode | undefined {
  return annotations.find(({ type }) => type.names.at(-1)?.text === simpleName);
}

/** Where the declaration starts, after its leading annotations. */
function firstWordOf(file: SourceFile, { start, annotations, modifiers }: Declaration): number {
  const last = annotations.at(-1);
  return modifiers[0]?.start ?? (last ? skipTrivia(file, last.end) : start);
}
