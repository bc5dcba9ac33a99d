import { execFileSync } from 'node:child_process';

const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];

export function git(folder: string, ...args: string[]) {
  return execFileSync('git', [...identity, ...args], { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
}

/** Commits all that is in a folder, which becomes a repository if it is none yet. */
export function commitAll(folder: string) {
  git(folder, 'init');
  git(folder, 'add', '--all');
  git(folder, 'commit', '--message', 'Change');
}
