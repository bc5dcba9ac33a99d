import type { TypeInformation } from '../../flink/type-information';
import { childrenOf, classOf } from '../../flink/traverse';
import type { Certainty, Use } from '../../flow/model';
import { flowOf } from '../../flow/flow';
import { isProduction, type SourceFile } from '../../java/source-file';
import { filesDependingOn, isOverridden } from '../../flow/reach';
import { Table } from '../../java/memo';
import type { ClassSymbol } from '../../java/symbols';
import type { Workspace } from '../../java/workspace';
import { classesHeldBy } from '../classes/containment';
import { ancestorsOf, subclassesOf } from '../classes/family';

/** What depends on the way that a class is serialized. */
export interface Exposure {
  /** `no` only where the class has uses, and all of them are known. */
  readonly inState: Certainty;
  readonly isKey: boolean;
  /** Whether Kryo writes it as a part of some other type. */
  readonly isInsideKryo: boolean;
}

/** A value can be declared as any supertype of the class, and the class's fields are a subclass's too. */
export function exposureOf(workspace: Workspace, symbol: ClassSymbol): Exposure {
  const contacts = [...ancestorsOf(workspace, symbol), ...subclassesOf(workspace, symbol)].flatMap((relative) =>
    contactsOf(workspace, relative).map((contact): Exposure =>
      relative === symbol || contact.inState === 'no' ? contact : { ...contact, inState: 'unknown' },
    ),
  );
  const isNeverHeld = contacts.length > 0 && contacts.every(({ inState }) => inState === 'no');
  return {
    inState: contacts.some(({ inState }) => inState === 'yes') ? 'yes' : isNeverHeld ? 'no' : 'unknown',
    isKey: contacts.some(({ isKey }) => isKey),
    isInsideKryo: contacts.some(({ isInsideKryo }) => isInsideKryo),
  };
}

const classTables = new Table<readonly Exposure[]>();

/** Kryo hides the class from Flink's type information, so each flow that can see it is asked. */
function contactsOf(workspace: Workspace, symbol: ClassSymbol): readonly Exposure[] {
  const home = symbol.source?.file;
  if (!home) return [];
  return workspace.memo(classTables, symbol, () =>
    filesDependingOn(workspace, home)
      .filter((file) => file === home || isProduction(file))
      .flatMap((file) => {
        const { byClass, hasUnknownState } = contactsIn(workspace, file);
        const doubt: Exposure[] = hasUnknownState ? [{ inState: 'unknown', isKey: false, isInsideKryo: false }] : [];
        return [...(byClass.get(symbol) ?? []), ...doubt];
      }),
  );
}

interface Contacts {
  readonly byClass: ReadonlyMap<ClassSymbol, readonly Exposure[]>;
  /** State of a type that we cannot tell may hold any class that the code can see. */
  readonly hasUnknownState: boolean;
}

const contactTables = new Table<Contacts>();

function contactsIn(workspace: Workspace, file: SourceFile): Contacts {
  return workspace.memo(contactTables, file.path, () => {
    const byClass = new Map<ClassSymbol, Exposure[]>();
    const visited = new Map<string, Set<TypeInformation>>();
    let hasUnknownState = false;

    const visit = (use: Use, node: TypeInformation, isInsideKryo: boolean): void => {
      const { classpath } = use.context;
      const held = use.evidence === 'declared' && use.inState === 'no' ? 'unknown' : use.inState;
      const inState = isInsideKryo && held === 'yes' ? 'unknown' : held;
      const exposure = { inState, isKey: use.role === 'key', isInsideKryo };
      const key = Object.values(exposure).join();
      const seen = visited.get(key) ?? new Set();
      if (seen.has(node) && node !== use.type) return;
      visited.set(key, seen.add(node));

      const note = (name: string | undefined, contact: Exposure): void => {
        const symbol = name === undefined ? undefined : classpath.find(name.replace(/(\[\])+$/, ''));
        if (symbol?.source) byClass.set(symbol, [...(byClass.get(symbol) ?? []), contact]);
      };
      if ('className' in node) note(node.className, exposure);
      if (node.kind === 'unknown' && !node.partial && inState !== 'no') hasUnknownState = true;
      const isOpaque = node.kind === 'unknown' || node.kind === 'custom' || node.kind === 'fails';
      const content =
        node.kind === 'generic' ? (node.type ?? use.javaType) : isOpaque && !('partial' in node) && use.javaType;
      if (content) {
        const isKnown = held === 'no' && node.kind !== 'unknown';
        const hidden = {
          ...exposure,
          inState: isKnown ? 'no' : 'unknown',
          isInsideKryo: isInsideKryo || !isOpaque,
        } as const;
        for (const name of classesHeldBy(classpath, content)) if (name !== classOf(node)) note(name, hidden);
      }
      for (const { type } of childrenOf(node)) visit(use, type, isInsideKryo || node.kind === 'generic');
    };
    for (const use of flowOf(workspace, file).uses) if (!isOverridden(workspace, use)) visit(use, use.type, false);
    return { byClass, hasUnknownState };
  });
}
