import assert from 'node:assert/strict';
import { join } from 'node:path';
import type { ClientCapabilities } from 'vscode-languageserver-protocol';
import { fullCapabilities, LspClient } from './lsp-client';
import { sourcePath } from './shop';
import { temporaryProject, type Files } from './temporary-project';

/** One server for the tests of a suite, since starting it is what takes time. Each test opens folders of its own. */
export function sharedServer(capabilities: ClientCapabilities = fullCapabilities) {
  let client: LspClient;
  const folders: string[] = [];

  before(async () => {
    client = await LspClient.start({ capabilities });
  });
  afterEach(async () => {
    await client.closeAll();
    await client.changeFolders([], folders.splice(0));
    await client.configure({ scope: 'workspace', codeLens: true, inlayHints: 'kryo', savepointBase: 'HEAD' });
    await client.settled();
    const crashes = client.logged().filter((message) => message.includes('could not be analysed'));
    client.published.length = client.received.length = 0;
    assert.deepEqual(crashes, []);
  });
  after(async () => assert.equal(await client.stop(), 0));

  /** Opens a project, or one folder of it, as a workspace folder. */
  return async (files: Files | string, folder = '.') => {
    const root = typeof files === 'string' ? files : temporaryProject(files);
    folders.push(join(root, folder));
    await client.changeFolders([join(root, folder)]);
    await client.settled();
    return { client, root, file: (name: string) => join(root, sourcePath(name)) };
  };
}
