import { spawnSync } from 'node:child_process';
import { causeOf, codeOf, UserError } from './user-error';

/** A commit, to hand to `openProject`. */
export interface Revision {
  /** As the user wrote it. */
  readonly ref: string;
  readonly commit: string;
}

/** Cheap: one short process. Throws a `UserError` for an unknown ref, a shallow clone, no repository or no git. */
export function resolveRevision(folder: string, ref: string): Revision {
  const found = ref.startsWith('-') ? undefined : tryGit(folder, ['rev-parse', '--verify', '--quiet', `${ref}^{commit}`]);
  if (found?.status === 0) return { ref, commit: found.output.toString().trim() };
  const isShallow = git(folder, ['rev-parse', '--is-shallow-repository']).toString().trim() === 'true';
  throw new UserError(
    isShallow
      ? `"${ref}" is not in this shallow clone. Fetch it first: "git fetch --unshallow", or "fetch-depth: 0" in CI.`
      : `"${ref}" is not a branch, tag or commit of the git repository at ${folder}.`,
  );
}

/** Local branches, remote branches and tags, newest first. */
export function listRefs(folder: string): { readonly name: string; readonly kind: 'branch' | 'tag' }[] {
  const listing = git(folder, ['for-each-ref', '--sort=-creatordate', '--format=%(refname)']).toString();
  return [...listing.matchAll(/^refs\/(heads|remotes|tags)\/(?!.*\/HEAD$)(.+)$/gm)].map(([, space, name = '']) => ({
    name,
    kind: space === 'tags' ? 'tag' : 'branch',
  }));
}

function git(folder: string, command: readonly string[], input?: string): Buffer {
  const { status, output, complaint } = tryGit(folder, command, input);
  if (status === 0) return output;
  throw new UserError(
    complaint.includes('not a git repository') ? `${folder} is not in a git repository.` : `git failed: ${complaint}`,
  );
}

function tryGit(
  folder: string,
  command: readonly string[],
  input?: string,
): { status: number | null; output: Buffer; complaint: string } {
  const { error, status, stdout, stderr } = spawnSync('git', ['-C', folder, '-c', 'core.fsmonitor=false', ...command], {
    input,
    maxBuffer: Infinity,
    windowsHide: true,
    // A partial clone would otherwise fetch the objects that it lacks.
    env: { ...process.env, LC_ALL: 'C', GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' },
  });
  if (codeOf(error) === 'ENOENT') throw new UserError('git was not found. Install it, or put it on the PATH.');
  if (error && status === null) throw new UserError(`Cannot run git: ${causeOf(error)}.`);
  return { status, output: stdout, complaint: stderr.toString().trim() };
}
