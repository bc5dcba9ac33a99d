import type { ClassSymbol } from './symbols';

export const withLombok: (symbol: ClassSymbol, config: ReadonlyMap<string, readonly string[]>) => ClassSymbol = (
  symbol,
) => symbol;

export const lombokMemberClass: (outer: ClassSymbol, simpleName: string) => ClassSymbol | undefined = () => undefined;
