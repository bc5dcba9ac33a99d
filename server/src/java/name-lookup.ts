import type { Import, NamedTypeNode, TypeNode, TypeParameterNode } from '../syntax/tree';
import type { Classpath } from './classpath';
import {
  contains,
  declaredClass,
  isInCode,
  localClassesIn,
  mayDeclareLocal,
  memberAt,
  type DeclaredClass,
} from './declared-classes';
import { mostSupertypes } from './hierarchy';
import { Table } from './memo';
import type { SourceFile } from './source-file';
import { has } from './symbols';
import { classType, erased, objectType, packageOf, primitiveType, type JavaType, type TypeVariable } from './types';
import type { Workspace } from './workspace';

/** The type that a node inside `scope` names. Its offset tells which method, if any, is around it. */
export function resolveType(workspace: Workspace, scope: DeclaredClass, node: TypeNode): JavaType {
  const resolve = (part: TypeNode): JavaType => resolveType(workspace, scope, part);
  switch (node.kind) {
    case 'primitive':
      return primitiveType(node.name);
    case 'array':
      return { kind: 'array', element: resolve(node.element) };
    case 'wildcard':
      return { kind: 'wildcard', upper: node.upper && resolve(node.upper), lower: node.lower && resolve(node.lower) };
    case 'named': {
      const type = resolveName(workspace, scope, namesOf(node), node.start);
      return node.args.length === 0 || type.kind === 'variable' ? type : { ...type, args: node.args.map(resolve) };
    }
  }
}

type NamedType = Extract<JavaType, { kind: 'class' | 'variable' | 'unresolved' }>;

function namesOf(node: NamedTypeNode): string[] {
  return node.names.map(({ text }) => text);
}

/** The type that a simple or qualified name means at an offset inside `scope`. */
export function resolveName(
  workspace: Workspace,
  scope: DeclaredClass,
  names: readonly string[],
  offset: number,
): NamedType {
  const classpath = workspace.classpathOf(scope.file);
  const [first = '', ...rest] = names;
  const head = inClasses(classpath, scope, first, offset) ?? inFile(classpath, scope.file, first, rest.length > 0);
  if (typeof head === 'object') return head;
  if (head !== undefined) return classType(nested(classpath, head, rest));
  if (rest.length > 0 && !looksLikeClass(first)) return classType(binaryName(classpath, names));
  return { kind: 'unresolved', name: names.join('.'), args: [] };
}

function inClasses(
  classpath: Classpath,
  innermost: DeclaredClass,
  name: string,
  offset: number,
): string | TypeVariable | undefined {
  const declaring = ({ name: { text } }: TypeParameterNode): boolean => text === name;
  for (let scope: DeclaredClass | undefined = innermost; scope; scope = scope.outer) {
    const { declaration } = scope;
    const member = memberAt(scope, offset);
    if (member && mayDeclareLocal(scope, member, name) && isInCode(scope, offset)) {
      const local = localClassesIn(scope).findLast(
        ({ declaration: { name: local, start } }) => local.text === name && member.start <= start && start <= offset,
      );
      if (local) return local.name;
    }
    if (member?.kind === 'method' || member?.kind === 'constructor') {
      const parameter = member.typeParameters.find(declaring);
      if (parameter) return variableOf(classpath.workspace, scope, parameter, `${scope.name}#${member.name.text}`);
    }

    // A class's member types are in scope in its body and record header, but not in its `extends` clause.
    const seesMembers = contains(declaration.body, offset) || declaration.components.some((it) => contains(it, offset));
    const own = seesMembers ? scope.members.find((inner) => inner.declaration.name.text === name) : undefined;
    if (own) return own.name;
    const parameter = declaration.typeParameters.find(declaring);
    if (parameter) return variableOf(classpath.workspace, scope, parameter, scope.name);
    const inherited = seesMembers ? memberTypesOf(classpath, scope).get(name) : undefined;
    if (inherited !== undefined) return inherited;
  }
  return undefined;
}

const variables = new Table<TypeVariable>();

export function variableOf(
  workspace: Workspace,
  scope: DeclaredClass,
  { name, bounds: [bound] }: TypeParameterNode,
  owner: string,
): TypeVariable {
  const boundedBy = (type: JavaType): TypeVariable => {
    const erasure = erased(type);
    return { kind: 'variable', name: name.text, owner, erasure: 'name' in erasure ? erasure.name : objectType.name };
  };
  if (bound?.kind !== 'named') return boundedBy(objectType);
  return workspace.memo(
    variables,
    `${scope.file.path}:${name.start}`,
    () => {
      workspace.file(scope.file.path);
      return boundedBy(resolveName(workspace, scope, namesOf(bound), bound.start));
    },
    () => boundedBy(objectType),
  );
}

const namesInFile = new Table<string | undefined>();

function inFile(classpath: Classpath, file: SourceFile, name: string, isQualifier: boolean): string | undefined {
  const mayBePackage = isQualifier && !looksLikeClass(name);
  const lookUp = (): string | undefined => lookUpInFile(classpath, file, name, mayBePackage);
  const { workspace } = classpath;
  const remembered = (): string | undefined => {
    workspace.file(file.path);
    return lookUp();
  };
  return mayBePackage ? lookUp() : workspace.memoIn(file, namesInFile, name, remembered, lookUp);
}

function lookUpInFile(classpath: Classpath, file: SourceFile, name: string, mayBePackage: boolean): string | undefined {
  const { packageName, imports } = file.unit;
  const sibling = packageName === '' ? name : `${packageName}.${name}`;
  if (file.skim.declares.includes(name)) return sibling;

  for (const { kind, isStatic, name: imported } of imports) {
    if (kind !== 'single' || !imported.endsWith(name) || imported.at(-name.length - 1) !== '.') continue;
    const names = imported.split('.');
    // A static import may name a field or a method instead.
    const found = isStatic
      ? memberClass(classpath, binaryName(classpath, names.slice(0, -1)), name)
      : binaryName(classpath, names);
    if (found !== undefined) return found;
  }
  if (classpath.defines(sibling)) return sibling;

  const packages = imports.flatMap(packagesOf);
  const inPackages = packages.map((prefix) => `${prefix}.${name}`);
  const inProject = inPackages.find((candidate) => classpath.defines(candidate));
  if (inProject !== undefined || mayBePackage) return inProject;

  // Two on-demand imports never supply one name in code that compiles, so the cheapest is asked first.
  const isCompiled = (candidate: string): boolean => classpath.module.library.find(candidate) !== undefined;
  return (
    [`java.lang.${name}`, ...inPackages.filter((candidate) => candidate.startsWith('java.'))].find(isCompiled) ??
    inImportedClasses(classpath, imports, name) ??
    [...inPackages, sibling].find((candidate) => isCompiled(candidate) || classpath.defines(candidate, 'anywhere'))
  );
}

function inImportedClasses(classpath: Classpath, imports: readonly Import[], name: string): string | undefined {
  for (const imported of imports) {
    if (imported.kind !== 'on-demand' || packagesOf(imported).length > 0) continue;
    const found = memberClass(classpath, binaryName(classpath, imported.name.split('.')), name);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** The exported packages whose types turn up in data, for `import module`. */
const modulePackages: ReadonlyMap<string, readonly string[]> = new Map([
  ['java.base', 'io math net nio nio.file time util util.concurrent util.concurrent.atomic util.function'.split(' ')],
  ['java.sql', ['sql']],
]);

function packagesOf({ kind, isStatic, name }: Import): readonly string[] {
  if (kind === 'module') return modulePackages.get(name)?.map((suffix) => `java.${suffix}`) ?? [];
  return kind === 'on-demand' && !isStatic && !looksLikeClass(name.slice(name.lastIndexOf('.') + 1)) ? [name] : [];
}

function looksLikeClass(name: string): boolean {
  return /^\p{Lu}/u.test(name);
}

/** Where the package ends in a dotted name is known for the project's classes, and else goes by Java's convention. */
export function binaryName(classpath: Classpath, names: readonly string[]): string {
  const topLevel = (last: number): string => names.slice(0, last + 1).join('.');
  const conventional = names.findIndex(looksLikeClass);
  if (conventional === names.length - 1) return topLevel(conventional);
  const defined = names.findIndex((_, index) => index > 0 && classpath.defines(topLevel(index)));
  const last = [defined, conventional].find((index) => index !== -1) ?? names.length - 1;
  return nested(classpath, topLevel(last), names.slice(last + 1));
}

function nested(classpath: Classpath, outer: string, names: readonly string[]): string {
  return names.reduce((owner, name) => memberClass(classpath, owner, name) ?? `${owner}$${name}`, outer);
}

/** The member class that a class declares or inherits under a simple name. */
export function memberClass(classpath: Classpath, owner: string, name: string): string | undefined {
  const { members, supertypes } = headerOf(classpath, owner);
  if (members.some((member) => member.simpleName === name)) return `${owner}$${name}`;
  return inheritedTypes(classpath, supertypes(), packageOf(owner)).get(name);
}

const noTypes: ReadonlyMap<string, string> = new Map();
const memberTypes = new Table<ReadonlyMap<string, string>>();

function memberTypesOf(classpath: Classpath, scope: DeclaredClass): ReadonlyMap<string, string> {
  const { workspace } = classpath;
  const supertypes = supertypeNames(workspace, scope);
  if (supertypes.length === 0) return noTypes;
  const inherited = (): Map<string, string> =>
    inheritedTypes(classpath, supertypeNames(workspace, scope), scope.file.unit.packageName);
  return workspace.memo(memberTypes, scope, inherited, () => noTypes);
}

function inheritedTypes(classpath: Classpath, direct: readonly string[], packageName: string): Map<string, string> {
  const inherited = new Map<string, string>();
  const hidden = new Set<string>();
  const ancestors = new Set(direct);
  for (const ancestor of ancestors) {
    const { members, supertypes } = headerOf(classpath, ancestor);
    for (const { simpleName, access } of members) {
      if (hidden.has(simpleName)) continue;
      hidden.add(simpleName);
      const reach = access();
      if (reach === 'all' || (reach === 'package' && packageOf(ancestor) === packageName)) {
        inherited.set(simpleName, `${ancestor}$${simpleName}`);
      }
    }
    if (ancestors.size < mostSupertypes) supertypes().forEach((supertype) => ancestors.add(supertype));
  }
  return inherited;
}

/** What name lookup needs of a class. A source class's symbol cannot serve, since building it needs name lookup. */
interface Header {
  readonly supertypes: () => readonly string[];
  readonly members: readonly { readonly simpleName: string; readonly access: () => 'all' | 'package' | 'none' }[];
}

const headers = new Table<Header>();

function headerOf(classpath: Classpath, name: string): Header {
  const read = (): Header => readHeader(classpath, name);
  return classpath.workspace.memoIn(classpath, headers, name, read, read);
}

function readHeader(classpath: Classpath, name: string): Header {
  const path = classpath.pathHolding(name) ?? classpath.pathHolding(name, 'anywhere');
  const file = path === undefined ? undefined : classpath.workspace.file(path);
  const declared = file && declaredClass(file, name);
  if (declared) {
    const isInterface = declared.declaration.classKind === 'interface';
    return {
      supertypes: () => supertypeNames(classpath.workspace, declared),
      members: declared.members.map(({ declaration }) => ({
        simpleName: declaration.name.text,
        access: () => (isInterface ? 'all' : accessOf(declaration.modifiers.map(({ text }) => text))),
      })),
    };
  }

  const symbol = file ? undefined : classpath.find(name);
  const supertypes = [symbol?.superclass, ...(symbol?.interfaces ?? [])];
  return {
    supertypes: () => supertypes.flatMap((type) => (type?.kind === 'class' ? [type.name] : [])),
    members: (symbol?.memberClasses ?? []).map((simpleName) => ({
      simpleName,
      access: () => {
        const member = classpath.find(`${name}$${simpleName}`);
        return member && (has(member, 'public') || has(member, 'protected')) ? 'all' : 'none';
      },
    })),
  };
}

function accessOf(modifiers: readonly string[]): 'all' | 'package' | 'none' {
  if (modifiers.includes('private')) return 'none';
  return modifiers.includes('public') || modifiers.includes('protected') ? 'all' : 'package';
}

const supertypeTable = new Table<readonly string[]>();

function supertypeNames(workspace: Workspace, declared: DeclaredClass): readonly string[] {
  const { declaration, creation, file } = declared;
  if (!creation && !declaration.superclass && declaration.interfaces.length === 0) return [];
  return workspace.memo(
    supertypeTable,
    declared,
    () => {
      workspace.file(file.path);
      const nodes = creation ? [creation.type] : [declaration.superclass, ...declaration.interfaces];
      return nodes.flatMap((node) => {
        const type = node && resolveName(workspace, declared, namesOf(node), node.start);
        return type?.kind === 'class' ? [type.name] : [];
      });
    },
    () => [],
  );
}
