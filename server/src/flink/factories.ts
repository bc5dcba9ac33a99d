import type { JavaType } from '../java/types';
import type { FlinkContext } from './context';
import { unknown, type TypeInformation } from './type-information';

export const evaluateFactory: (
  context: FlinkContext,
  factoryClass: string,
  type: JavaType,
  genericParameters: ReadonlyMap<string, TypeInformation>,
) => TypeInformation = (_, factoryClass) => unknown(`what ${factoryClass} returns cannot be read`);
