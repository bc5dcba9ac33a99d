import type { PojoField } from '../../flink/type-information';
import type { Configuration } from '../../java/project';
import type { FieldSymbol } from '../../java/symbols';
import { objectType, partsOf, simpleNameOf, spellType } from '../../java/types';
import type { Span, TypeNode } from '../../syntax/tree';
import { walk } from '../../syntax/walk';
import { fieldName, fieldPath, whyKryo } from '../wording';
import type { ClassExposure } from './exposures';
import type { Fallback } from './fallback';
import { answersFor, elementClass, kryoPartsOf, type KryoPart } from './kryo-parts';
import { remedyFor } from './remedies';

/** Kryo that a field of the inspected file answers for. */
export interface KryoField extends Fallback {
  /** Which rule reports it. */
  readonly flaw: 'raw' | 'object' | 'recursive' | 'other';
  readonly field: FieldSymbol;
  /** The part of the field's type to change. */
  readonly at: Span;
  readonly remedy: string;
}

export function kryoFieldsOf(
  exposure: ClassExposure,
  { symbol: field, type }: PojoField,
  configuration: Configuration,
): KryoField[] {
  const { context } = exposure;
  const written = field.source?.variable.type;
  if (!written) return [];

  return kryoPartsOf(context.classpath, type)
    .filter((part) => answersFor(field, part))
    .map((part) => {
      const { node, causes, path } = part;
      const flaw = flawOf(field, part);
      const isWhole = node === type;
      const what = isWhole
        ? fieldName(field)
        : path.length > 0
          ? fieldPath([field, ...path])
          : `the ${simpleNameOf(node.className)} in ${fieldName(field)}`;
      // Until Object is gone from a collection, no type information can help it.
      const shown: KryoPart = flaw === 'object' ? { ...part, causes: [{ kind: 'object' }] } : part;
      const isRawHolder = flaw === 'raw' && causes.some(({ kind }) => kind === 'type-variable');
      const holder = path.at(-1)?.owner ?? '';
      const because =
        isRawHolder && path.length > 0
          ? `${simpleNameOf(holder)} has no type arguments`
          : flaw === 'raw' && causes.some(({ kind }) => kind === 'wildcard')
            ? `a wildcard hides what ${spellType(field.type)} holds`
            : whyKryo(node, shown.causes, context);
      const names =
        flaw === 'object' ? [objectType.name] : [elementClass(node), ...path.map(({ owner }) => owner).reverse()];
      const at = names.map((name) => mentionIn(written, name)).find(Boolean) ?? written;
      const remedy = remedyFor(shown, context, 'field');
      return { node, exposure, configuration, path: [field, ...path], what, because, flaw, field, at, remedy };
    });
}

/** What lies in a library's class is `other`, whatever it is: the field's own type does not show it. */
function flawOf({ type }: FieldSymbol, { node, causes, path }: KryoPart): KryoField['flaw'] {
  const kinds = causes.map(({ kind }) => kind);
  const parts = partsOf(type);
  if (kinds.includes('recursive') && (path.length === 0 || !path.some(isLibraryField))) return 'recursive';

  const rawNames = parts.flatMap((part) => (part.kind === 'class' && part.args.length === 0 ? part.name : []));
  const isRaw = kinds.includes('raw')
    ? path.length === 0 || rawNames.includes(node.className)
    : kinds.includes('type-variable');
  if (isRaw || (kinds.includes('wildcard') && parts.some(({ kind }) => kind === 'wildcard'))) return 'raw';

  const holdsObject =
    kinds.includes('object') ||
    partsOf(node.type ?? type)
      .slice(1)
      .some((it) => 'name' in it && it.name === objectType.name);
  return holdsObject && rawNames.includes(objectType.name) ? 'object' : 'other';
}

function isLibraryField({ source }: FieldSymbol): boolean {
  return source === undefined;
}

function mentionIn(written: TypeNode, className: string): Span | undefined {
  const name = simpleNameOf(className);
  let found: Span | undefined;
  walk(written, (node) => {
    if (node.kind === 'named' && node.names.at(-1)?.text === name) found ??= node;
  });
  return found;
}
