import { window } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';

/** The document in the active editor, by which the server knows the project and the module that are meant. */
export function activeUri(client: LanguageClient): string | undefined {
  const uri = window.activeTextEditor?.document.uri;
  return uri && ['file', 'untitled'].includes(uri.scheme) ? client.code2ProtocolConverter.asUri(uri) : undefined;
}
