import { makePublic } from '../fixes/class-fixes';
import { classFixes } from './engine/class-fixes';
import { fallsBack } from './engine/fallback';
import type { Rule } from './engine/rule';

export const classNotPublic: Rule = {
  name: 'class-not-public',
  *check(inspection) {
    for (const broken of inspection.causes('class-not-public')) {
      const { owner, declaration } = broken;
      yield {
        at: declaration.name,
        subject: { type: owner.name },
        ...fallsBack(broken, 'Make it public.'),
        fixes: () => classFixes(broken, makePublic),
      };
    }
  },
};
