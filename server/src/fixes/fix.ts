import type { SourceFile } from '../java/source-file';
import type { Span } from '../syntax/tree';

/** Cheap to offer: the light bulb needs only the title. The edits are worked out when it is chosen. */
export interface Fix {
  /** Without the risks, which the front ends add. */
  readonly title: string;
  /** A `refactoring` is never applied automatically. */
  readonly kind: 'repair' | 'refactoring';
  /** Empty for a safe fix. */
  readonly risks: readonly Risk[];
  /** Why it cannot be applied, for a fix that is shown all the same. */
  readonly disabled?: string;
  edits(): readonly Edit[];
}

export interface Risk {
  /** A few words for a title: "breaks savepoints". */
  readonly label: string;
  readonly isCertain: boolean;
}

export interface Edit {
  readonly file: SourceFile;
  readonly span: Span;
  readonly text: string;
}
