import type { CompilationUnit, Skim, Span } from '../syntax/tree';
import type { Module, SourceRole } from './project';

/** One version of a Java file. An edit makes a new one. */
export interface SourceFile {
  readonly path: string;
  readonly text: string;
  readonly module: Module;
  readonly role: SourceRole;
  /** The folder above its package's folders. */
  readonly sourceRoot: string;
  readonly skim: Skim;
  /** Parsed on first use. */
  readonly unit: CompilationUnit;
}

export interface Location {
  readonly file: SourceFile;
  readonly span: Span;
}

export function isProduction({ role }: { readonly role: SourceRole }): boolean {
  return role === 'main' || role === 'generated';
}
