import { TerminalLink, window, workspace, type Location, type TerminalLinkProvider } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { locateRequest } from '../../server/src/lsp/protocol';
import { mentionIn } from './log-lines';

interface ClassLink extends TerminalLink {
  /** Several where modules repeat a name, or the log gives only a simple one. */
  readonly targets: readonly Location[];
}

export function terminalLinks(client: LanguageClient): TerminalLinkProvider<ClassLink> {
  return {
    async provideTerminalLinks({ line }) {
      const mention = mentionIn(line);
      if (!mention || !client.isRunning()) return [];
      const { className, field, start, length } = mention;
      const found = await client.sendRequest(locateRequest, { className, field });
      const targets = found.map((location) => client.protocol2CodeConverter.asLocation(location));
      const link = new TerminalLink(start, length, 'See why Flink uses Kryo');
      return targets.length === 0 ? [] : [Object.assign(link, { targets })];
    },

    async handleTerminalLink({ targets }) {
      const choices = targets.map((target) => ({ label: workspace.asRelativePath(target.uri), target }));
      const choice = choices.length === 1 ? choices[0] : await window.showQuickPick(choices);
      if (choice) await window.showTextDocument(choice.target.uri, { selection: choice.target.range });
    },
  };
}
