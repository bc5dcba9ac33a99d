import { join } from 'node:path';
import { compileJava, runJava } from '../java';
import { flinkClasspath } from '../maven';
import { parseAnswers } from '../recorded';
import { flink120, newestFlink, type Suite } from '../suite';

/** Which behaviours each release has, which classes.test.ts compares with the table in releases.ts. */
const suite: Suite = (run) => {
  const sources = ['BehaviourProbe.java', 'TypeProbe.java'].map((file) => join(import.meta.dirname, '../probes', file));
  const probe = compileJava(sources, flinkClasspath(flink120));
  for (const release of run.releases([flink120, newestFlink])) {
    run.recorded('behaviours', release, parseAnswers(runJava('BehaviourProbe', [probe, ...flinkClasspath(release)])));
  }
};
export default suite;
