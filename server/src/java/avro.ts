import type { Module } from './project';
import type { ClassSymbol } from './symbols';

export const avroClasses: (module: Module) => ReadonlyMap<string, ClassSymbol> = () => new Map();
