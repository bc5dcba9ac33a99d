import { textOf } from './contents';
import { opaque, optionsOf, type Site, type Value } from './values';

const mostItems = 256;

/** A new array, if its length is known. */
export function arrayOf(site: Site, elements: Value[] | undefined, [size]: readonly Value[]): Value | undefined {
  const length = Number(textOf(size));
  const items = elements ?? (length <= mostItems ? Array.from({ length }, () => opaque()) : undefined);
  return items && { kind: 'array', items, site };
}

/** Where the index is not known, no item is any longer. */
export function storeItem(array: Value, index: Value | undefined, item: Value): void {
  if (array.kind !== 'array') return;
  const position = Number(textOf(index));
  // An array that is stored in an array could come to hold itself.
  const isArray = optionsOf(item).some(({ kind }) => kind === 'array');
  if (position in array.items) array.items[position] = isArray ? opaque() : item;
  else array.items.fill(opaque());
}
