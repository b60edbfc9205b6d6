// Starts `logwright lsp` for Java files. Everything else is the server's work.
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;
let restarts = Promise.resolve();

async function start(): Promise<void> {
  const settings = vscode.workspace.getConfiguration("logwright");
  const command = settings.get("path", "logwright");
  const model = settings.get<string>("model");
  const args = ["lsp", ...(model ? ["--model", model] : []), ...(settings.get("hints") ? [] : ["--no-hints"])];
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "java" }));
  const starting = new LanguageClient("logwright", "Logwright", { command, args }, { documentSelector });
  try {
    await starting.start();
    client = starting;
  } catch {
    void vscode.window.showErrorMessage(`Cannot start "${command}". Set logwright.path to the logwright program.`);
  }
}

export async function deactivate(): Promise<void> {
  const running = client;
  client = undefined;
  if (running?.isRunning()) await running.stop();
}

function restart(): Promise<void> {
  restarts = restarts.then(deactivate).then(start, start);
  return restarts;
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  context.subscriptions.push(
    vscode.commands.registerCommand("logwright.restart", restart),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("logwright")) await restart();
    }),
  );
  await restart();
}
