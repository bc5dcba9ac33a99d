import type { Location } from '../java/source-file';

export type Outcome = 'restores' | 'loses-data' | 'breaks' | 'unknown';

/** Something that stands between a savepoint and the new code. */
export interface Change {
  readonly outcome: Exclude<Outcome, 'restores'>;
  /** The way from the state's type to what changed, such as `Order.items[].price`. Empty for the state as a whole. */
  readonly path: string;
  /** A clause, without a capital or a full stop. */
  readonly reason: string;
  /** A sentence. */
  readonly remedy: string;
  /** The changed line in the new code, or the nearest thing that is left of it. */
  readonly at: Location | undefined;
}

/** What is certain outranks what is not known. */
export const worstFirst: readonly Outcome[] = ['breaks', 'loses-data', 'unknown', 'restores'];

export const remedies = {
  migrate: 'Undo the change, or copy the old state into one of a new name.',
  keepField: 'Keep the field under its old name, unless its data may be dropped.',
  keepClass: 'Keep the class, under its old name and package, while a savepoint holds it.',
  keepConstants: 'Keep the old constants in their order, and add new ones at the end.',
  keepKey: 'Keep the key as it was, or rewrite the savepoint with the State Processor API.',
  leaveKryo: 'Before you upgrade, move this state to a new operator that does not use Kryo.',
  rehearse: 'Try the restore on a copy of the savepoint.',
} as const;

export function doubt(reason: string, at: Location | undefined, path = ''): Change {
  return { outcome: 'unknown', path, reason, remedy: remedies.rehearse, at };
}
