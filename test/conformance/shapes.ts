import { join } from 'node:path';
import { compileJava, runJava } from './java';
import { type Answers, parseAnswers } from './recorded';

let probe: string | undefined;

/** What reflection reports of each class that can be loaded. */
export function reflectedShapes(names: readonly string[], classpath: readonly string[], ...args: string[]): Answers {
  probe ??= compileJava([join(import.meta.dirname, 'probes/ShapeProbe.java')], []);
  return parseAnswers(runJava('ShapeProbe', [probe, ...classpath], { args, input: names.join('\n') }));
}
