import { fallsBack } from './engine/fallback';
import { subjectOf } from './engine/inspection';
import type { Rule } from './engine/rule';

export const shadowedField: Rule = {
  name: 'shadowed-field',
  *check(inspection) {
    for (const broken of inspection.causes('shadowed-field')) {
      const { field, hidden } = broken.cause;
      const file = broken.exposure.context.classpath.find(hidden.owner)?.source?.file;
      const span = hidden.source?.variable.name;
      yield {
        at: field.source?.variable.name ?? broken.declaration.name,
        subject: subjectOf(field),
        ...fallsBack(broken, 'Remove or rename one of the two.'),
        related: file && span ? [{ at: { file, span }, message: 'The field that it hides' }] : [],
      };
    }
  },
};
