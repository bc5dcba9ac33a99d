import { compiledClasses, flinkAnswers } from '../classes/answers';
import { jarSetups, optionalJarFixtures } from '../classes/optional-jars';
import { compileJava } from '../java';
import { flinkClasspath } from '../maven';
import type { Suite } from '../suite';

/** Avro records and Hadoop writables, with and without the jars that Flink needs for them. */
const suite: Suite = (run) => {
  let classes: string | undefined;
  for (const [label, { release, artifacts }] of jarSetups) {
    const classpath = flinkClasspath(release, ...artifacts);
    classes ??= compileJava([optionalJarFixtures], classpath);
    run.recorded('optional-jars', label, flinkAnswers(compiledClasses(classes), [classes, ...classpath]));
  }
};
export default suite;
