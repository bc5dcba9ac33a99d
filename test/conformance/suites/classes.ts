import { compiledClasses, fixtures, flinkAnswers, ourAnswers } from '../classes/answers';
import { compileJava } from '../java';
import { flinkClasspath } from '../maven';
import { flink120, newestFlink, type Suite } from '../suite';

/** Real Flink's answers for the fixtures, against the record and against ours. */
const suite: Suite = (run) => {
  const classes = compileJava([fixtures], flinkClasspath(newestFlink));
  for (const release of run.releases([flink120, newestFlink])) {
    const flink = flinkAnswers(compiledClasses(classes), [classes, ...flinkClasspath(release)]);
    const ours = ourAnswers(fixtures, release);
    run.recorded('classes', release, flink);
    for (const [name, answer] of flink) run.check(`${name} on Flink ${release}`, ours.get(name), answer);
  }
};
export default suite;
