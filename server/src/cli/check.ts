export type CheckOptions = object;
export const check: (paths: readonly string[], options: CheckOptions) => number = () => 2;
