import { commands, env, ProgressLocation, window } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { compareRequest, refsRequest, type TreeRow } from '../../server/src/lsp/protocol';
import { activeUri } from './active-uri';
import { RowView } from './row-view';

/** The outcome for each state, were a savepoint of another revision restored with the code as it is now. */
export class SavepointView extends RowView {
  private rows: readonly TreeRow[] = [];

  constructor(client: LanguageClient) {
    super(client, 'kryoscope.savepoint');
  }

  async compare(): Promise<void> {
    const uri = activeUri(this.client);
    const refs = await this.client.sendRequest(refsRequest, { uri });
    const choice = await window.showQuickPick(
      [
        { label: 'HEAD', description: 'the last commit' },
        ...refs.map(({ name, kind }) => ({ label: name, description: kind })),
      ],
      { title: 'Compare Savepoint Compatibility', placeHolder: 'The branch or tag that wrote the savepoint' },
    );
    if (!choice) return;

    const { summary, rows } = await window.withProgress(
      { location: ProgressLocation.Window, title: 'Comparing states' },
      () => this.client.sendRequest(compareRequest, { uri, ref: choice.label }),
    );
    this.rows = rows;
    this.view.description = choice.label;
    // It does not follow later edits, so it says when it was made.
    this.view.message = `${summary}, as of ${new Date().toLocaleTimeString(env.language, { timeStyle: 'short' })}`;
    this.changes.fire(undefined);
    await commands.executeCommand('setContext', 'kryoscope.showsSavepoint', true);
    await commands.executeCommand('kryoscope.savepoint.focus');
  }

  protected rowsUnder(parent: readonly string[]): TreeRow[] {
    return this.rows.filter(
      ({ path }) => path.length === parent.length + 1 && parent.every((key, depth) => key === path[depth]),
    );
  }
}
