import type { Risk } from '../fix';

export const pojoRisks: (...facts: unknown[]) => Risk[] = () => [{ label: 'may break savepoints', isCertain: false }];
