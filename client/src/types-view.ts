import { commands } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { auditRequest, type TreeRow } from '../../server/src/lsp/protocol';
import { RowView } from './row-view';

/** The audit visits every job, so it waits for a pause in the typing. */
const pauseMilliseconds = 500;

/** The audit of the workspace. It stays out of sight in a Java project that has nothing to do with Flink. */
export class TypesView extends RowView {
  private pending: NodeJS.Timeout | undefined;

  constructor(client: LanguageClient) {
    super(client, 'kryoscope.types');
  }

  refresh(usesFlink: boolean): void {
    if (usesFlink) void commands.executeCommand('setContext', 'kryoscope.showsTypes', true);
    clearTimeout(this.pending);
    this.pending = setTimeout(() => {
      this.changes.fire(undefined);
    }, pauseMilliseconds);
  }

  async show(): Promise<void> {
    await commands.executeCommand('setContext', 'kryoscope.showsTypes', true);
    await commands.executeCommand('kryoscope.types.focus');
  }

  protected rowsUnder(path: readonly string[]): Promise<TreeRow[]> | TreeRow[] {
    return this.client.isRunning() ? this.client.sendRequest(auditRequest, { path }) : [];
  }
}
