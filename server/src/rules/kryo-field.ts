import { fieldFixes } from '../fixes/field-fixes';
import { fallsBack } from './engine/fallback';
import { subjectOf } from './engine/inspection';
import type { Rule } from './engine/rule';

export const kryoField: Rule = {
  name: 'kryo-field',
  *check({ kryoFields }) {
    for (const kryo of kryoFields.filter(({ flaw }) => flaw === 'other')) {
      yield {
        at: kryo.at,
        subject: subjectOf(kryo.field),
        ...fallsBack(kryo, kryo.remedy),
        fixes: () => fieldFixes(kryo.exposure.context, kryo.field),
      };
    }
  },
};
