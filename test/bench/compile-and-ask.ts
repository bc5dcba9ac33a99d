import { writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { compileJava, runTool, scratchFolder } from '../conformance/java';
import type { Subject } from './subjects';

/**
 * Prepares the peer of `check`, and returns the part to time: it compiles the project and gives Flink's answer for
 * each class. Both JVMs have their default flags, which `compileJava` and `runJava` would change.
 */
export function compileAndAsk(subject: Subject): () => Map<string, string> {
  const jars = subject.classpath();
  const probe = compileJava([join(import.meta.dirname, 'EveryClass.java')], jars);
  const list = join(scratchFolder(), 'sources');
  writeFileSync(list, subject.files.map((file) => JSON.stringify(file)).join('\n'));
  return () => {
    const classes = scratchFolder();
    runTool('javac', ['-nowarn', '-encoding', 'UTF-8', '-cp', jars.join(delimiter), '-d', classes, `@${list}`]);
    const answers = runTool('java', ['-cp', [probe, classes, ...jars].join(delimiter), 'EveryClass', classes]);
    return new Map(answers.split('\n').map((line) => line.split('\t') as [string, string]));
  };
}
