import { spawnSync } from 'node:child_process';

const isWindows = process.platform === 'win32';
// On Windows `code` is a batch file, which only a shell runs.
const code = (...args: string[]): number | null =>
  spawnSync('code', isWindows ? args.map((arg) => `"${arg}"`) : args, { shell: isWindows }).status;

const opened = code(
  `--extensionDevelopmentPath=${process.cwd()}`,
  'examples',
  'examples/src/main/java/com/example/shop/OrderEvent.java',
);
if (opened !== 0) {
  console.error('Could not start VS Code as "code", so here are the findings for examples/.\n');
  const { status } = spawnSync(process.execPath, ['dist/kryoscope.cjs', 'check', 'examples'], { stdio: 'inherit' });
  // The examples are meant to have findings.
  process.exitCode = status === 1 ? 0 : (status ?? 2);
}
