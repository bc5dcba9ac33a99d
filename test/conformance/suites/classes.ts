import { compiledClasses, fixtureDisagreements, fixtures, flinkAnswers } from '../classes/answers';
import { compileJava } from '../java';
import { flinkClasspath } from '../maven';
import { flink120, newestFlink, type Suite } from '../suite';

/** Real Flink's answers for the fixtures, against the record and against ours. */
const suite: Suite = (run) => {
  const classes = compileJava([fixtures], flinkClasspath(newestFlink));
  for (const release of run.releases([flink120, newestFlink])) {
    const flink = flinkAnswers(compiledClasses(classes), [classes, ...flinkClasspath(release)]);
    run.recorded('classes', release, flink);
    run.check(`our answers on Flink ${release}`, fixtureDisagreements(release, flink), []);
  }
};
export default suite;
