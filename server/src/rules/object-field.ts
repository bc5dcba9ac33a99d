import { fallsBack } from './engine/fallback';
import { subjectOf } from './engine/inspection';
import type { Rule } from './engine/rule';

export const objectField: Rule = {
  name: 'object-field',
  *check({ kryoFields }) {
    for (const kryo of kryoFields.filter(({ flaw }) => flaw === 'object')) {
      yield { at: kryo.at, subject: subjectOf(kryo.field), ...fallsBack(kryo, kryo.remedy) };
    }
  },
};
