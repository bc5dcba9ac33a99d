import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { compileJava, runJava } from '../java';
import { resolveArtifacts } from '../maven';

/** Replaces a project's schema files with the classes that Avro's own compiler makes of them. */
export function generateAvroClasses(...projects: string[]): void {
  const compiler = resolveArtifacts('org.apache.avro:avro-compiler:1.11.4');
  const generator = compileJava([join(import.meta.dirname, '../probes/avro')], compiler);
  for (const project of projects) {
    const schemas = join(project, 'src/main/avro');
    runJava('GenerateAvro', [generator, ...compiler], { args: [schemas, join(project, 'src/main/java')] });
    rmSync(schemas, { recursive: true });
  }
}
