import { fieldFixes } from '../fixes/field-fixes';
import { fallsBack } from './engine/fallback';
import { subjectOf } from './engine/inspection';
import type { Rule } from './engine/rule';

export const rawType: Rule = {
  name: 'raw-type',
  *check({ kryoFields }) {
    for (const kryo of kryoFields.filter(({ flaw }) => flaw === 'raw')) {
      yield {
        at: kryo.at,
        subject: subjectOf(kryo.field),
        ...fallsBack(kryo, kryo.remedy),
        fixes: () => fieldFixes(kryo.exposure.context, kryo.field),
      };
    }
  },
};
