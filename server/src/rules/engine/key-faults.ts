import type { Fault } from '../../flow/model';
import type { Finding } from '../finding';

/** The field or the class that spoils a key, where it has source. */
export function culpritOfKey({
  className,
  field,
  context,
}: Fault & { kind: 'invalid-key' | 'unstable-key' }): Finding['related'] {
  const owner = field?.owner ?? className;
  const source = owner === undefined ? undefined : context.classpath.find(owner)?.source;
  if (!source) return [];
  const span = field?.source?.variable.name ?? source.declaration.name;
  return [{ at: { file: source.file, span }, message: `The ${field ? 'field' : 'class'} at fault` }];
}
