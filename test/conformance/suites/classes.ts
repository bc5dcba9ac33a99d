import { compiledClasses, fixtures, flinkAnswers } from '../classes/answers';
import { compileJava } from '../java';
import { flinkClasspath } from '../maven';
import { flink120, newestFlink, type Suite } from '../suite';

/** Real Flink's answers for the fixtures, which classes.test.ts compares with ours. */
const suite: Suite = (run) => {
  const classes = compileJava([fixtures], flinkClasspath(newestFlink));
  for (const release of run.releases([flink120, newestFlink])) {
    run.recorded('classes', release, flinkAnswers(compiledClasses(classes), [classes, ...flinkClasspath(release)]));
  }
};
export default suite;
