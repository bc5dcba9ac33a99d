import { anyStyle, bean, enumeration, type Bean, type JavaClass } from './beans';
import type { Scope, StaticMethod } from './expressions';
import { helper, keyedFunction } from './functions';
import { job } from './jobs';
import { Author } from './wording';

export const flinkRelease = '1.20.5';

const packagesPerModule = 12;

const licence = `/*
 * Copyright Example Analytics and its contributors.
 *
 * This file is part of the streaming platform, and is made available under the
 * terms of the licence in the file LICENSE at the root of this repository. You
 * may use, copy and change it only under those terms.
 *
 * It comes as it is, with no warranty of any kind. See the licence for what is
 * permitted, and the file NOTICE for the works that this one builds on.
 */`;

const libraryClasses = Object.entries({
  'java.io': 'Serializable',
  'java.math': 'BigDecimal',
  'java.time': 'Duration Instant LocalDate',
  'java.util': 'ArrayList Arrays Comparator HashMap List Map Objects Optional Set TreeMap UUID',
  'java.util.stream': 'Collectors',
  'org.slf4j': 'Logger LoggerFactory',
  'org.apache.flink.api.common.functions': 'MapFunction OpenContext RichFlatMapFunction',
  'org.apache.flink.api.common.state':
    'ListState ListStateDescriptor MapState MapStateDescriptor StateTtlConfig ValueState ValueStateDescriptor',
  'org.apache.flink.api.common.typeinfo': 'TypeHint TypeInformation Types',
  'org.apache.flink.api.java.tuple': 'Tuple2',
  'org.apache.flink.streaming.api.datastream': 'DataStream SingleOutputStreamOperator',
  'org.apache.flink.streaming.api.environment': 'StreamExecutionEnvironment',
  'org.apache.flink.streaming.api.functions': 'KeyedProcessFunction ProcessFunction',
  'org.apache.flink.streaming.api.functions.sink.v2': 'DiscardingSink',
  'org.apache.flink.streaming.api.windowing.assigners': 'TumblingEventTimeWindows',
  'org.apache.flink.util': 'Collector',
}).flatMap(([home, names]) => names.split(' ').map((name) => [name, home] as const));

export interface Plan {
  /** The project ends with the first feature that takes it to this many lines, or classes. */
  readonly lines?: number;
  readonly classes?: number;
  readonly seed?: number;
  readonly percentBroken?: number;
  /** Gives the first feature `WideEvent`, a bean of 500 lines, and `LongJob`, a job of 1,000. */
  readonly hasLongFiles?: boolean;
}

/** What every feature may use. */
interface Common {
  readonly parts: readonly string[];
  readonly methods: readonly StaticMethod[];
}

/** Classes, by the last part of their package's name. */
type Feature = Record<string, readonly JavaClass[]>;

function commonFeature(author: Author, taken: Set<string>): { feature: Feature; common: Common } {
  const plan = { style: 'accessors', parts: [], percentKryo: 0 } as const;
  const model = author.some(3, 3, () =>
    bean(author, { ...plan, name: author.className(taken, 'Ref', 'Info'), fieldCount: author.between(2, 5) }),
  );
  const scope = { author, values: [], methods: [], taken: new Set<string>() };
  const util = author.some(2, 2, () => helper(scope, author.className(taken, 'Support')));
  const common = { parts: model.map(({ name }) => name), methods: util.flatMap(({ methods }) => methods) };
  return { feature: { model, util }, common };
}

/** One job, with its beans, functions and helpers. Some of the beans never reach Flink. */
function jobFeature(author: Author, taken: Set<string>, common: Common, plan: Plan, isLong: boolean): Feature {
  const status = enumeration(author, author.className(taken, 'Status', 'Kind'));
  const beans: Bean[] = [];
  for (let left = author.between(4, 8); left > 0; left--) {
    beans.push(
      bean(author, {
        name: author.className(taken, 'Event', 'Summary', 'Update', 'Snapshot', ''),
        style: anyStyle(author, plan.percentBroken ?? 15),
        fieldCount: author.between(2, author.usually(25, 9, 20)),
        parts: [status.name, ...common.parts, ...beans.slice(0, 2).map(({ name }) => name)],
        percentKryo: 3,
      }),
    );
  }
  if (isLong) beans.push(wideBean(author, common));
  const scope: Scope = { author, values: [], methods: common.methods, taken: new Set() };
  const service = author.some(2, 4, () => helper(scope, author.className(taken, 'Rules', 'Parser', 'Calculator')));
  const jobScope = { ...scope, methods: [...common.methods, ...service.flatMap(({ methods }) => methods)] };
  const functions = author.some(1, 3, () => {
    const [output, stored] = [author.pick(beans), author.pick(beans)];
    const input = isLong ? beans[beans.length - 1] : author.pick(beans);
    return keyedFunction(jobScope, author.className(taken, 'Detector', 'Function', 'Tracker'), [input, output, stored]);
  });
  const name = isLong ? 'LongJob' : author.className(taken, 'Job');
  return {
    model: [status, ...beans],
    service,
    functions,
    job: [job(jobScope, name, beans, functions, isLong ? 950 : 0)],
  };
}

function wideBean(author: Author, { parts }: Common): Bean {
  for (let fieldCount = 30; ; fieldCount++) {
    const wide = bean(author, { name: 'WideEvent', style: 'accessors', fieldCount, parts, percentKryo: 0 });
    if (wide.lines.length >= 485) return wide;
  }
}

function sourceOf({ lines }: JavaClass, home: string, homes: ReadonlyMap<string, string>): string {
  const code = lines.join('\n');
  const imports = [...new Set(code.match(/(?<![.\w])[A-Z]\w+/g))]
    .filter((name) => homes.has(name) && homes.get(name) !== home)
    .map((name) => `import ${homes.get(name)}.${name};\n`)
    .sort();
  return `${licence}\n\npackage ${home};\n\n${imports.join('')}\n${code}\n`;
}

function poms(modules: readonly string[]): Record<string, string> {
  const coordinates = (name: string, group = 'com.example', version = '1.0') =>
    `<groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version>`;
  const dependency = (inside: string) => `<dependencies><dependency>${inside}</dependency></dependencies>`;
  const pom = (...parts: string[]) =>
    `<project>\n${['<modelVersion>4.0.0</modelVersion>', ...parts].map((part) => `  ${part}\n`).join('')}</project>\n`;
  const parent = pom(
    coordinates('platform'),
    '<packaging>pom</packaging>',
    `<modules>${modules.map((name) => `<module>${name}</module>`).join('')}</modules>`,
    `<properties><flink.version>${flinkRelease}</flink.version><maven.compiler.release>17</maven.compiler.release></properties>`,
    dependency(coordinates('flink-streaming-java', 'org.apache.flink', '${flink.version}')),
  );
  const children = modules.map((name) => [
    `${name}/pom.xml`,
    pom(
      `<parent>${coordinates('platform')}</parent>`,
      `<artifactId>${name}</artifactId>`,
      ...(name === 'common' ? [] : [dependency(coordinates('common'))]),
    ),
  ]);
  return { 'pom.xml': parent, ...Object.fromEntries(children) };
}

/** A Maven project that compiles, as texts by path. A smaller one has the first features of a larger one. */
export function generateProject(plan: Plan): Record<string, string> {
  const author = new Author(plan.seed ?? 1);
  const [classNames, packageNames] = [new Set<string>(), new Set<string>()];
  const homes = new Map<string, string>(libraryClasses);
  const files: Record<string, string> = {};
  const modules = new Set<string>();
  const size = { lines: 0, classes: 0 };

  const add = (module: string, name: string, feature: Feature) => {
    const classes = Object.entries(feature).flatMap(([layer, members]) =>
      members.map((member) => ({ member, home: `com.example.${name}.${layer}` })),
    );
    for (const { member, home } of classes) homes.set(member.name, home);
    for (const { member, home } of classes) {
      const text = sourceOf(member, home, homes);
      files[`${module}/src/main/java/${home.replaceAll('.', '/')}/${member.name}.java`] = text;
      size.lines += text.split('\n').length - 1;
    }
    size.classes += classes.length;
    modules.add(module);
  };

  const { feature, common } = commonFeature(author, classNames);
  add('common', 'common', feature);
  for (let index = 0; size.lines < (plan.lines ?? 0) || size.classes < (plan.classes ?? 0); index++) {
    const name = author.fresh(packageNames, () => author.noun()).toLowerCase();
    const isLong = index === 0 && plan.hasLongFiles === true;
    add(
      `jobs-${1 + Math.floor(index / packagesPerModule)}`,
      name,
      jobFeature(author, classNames, common, plan, isLong),
    );
  }
  return { ...poms([...modules]), ...files };
}
