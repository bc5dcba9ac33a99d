export type ExplainOptions = object;
export const explain: (paths: readonly string[], options: ExplainOptions) => number = () => 2;
