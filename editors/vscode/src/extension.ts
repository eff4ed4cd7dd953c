import { commands, type ExtensionContext, window, workspace } from "vscode";
import { DidChangeConfigurationNotification, LanguageClient } from "vscode-languageclient/node";
import { findServer } from "./executable";
import { documentSelector, isSynced } from "./files";
import { suggestKeys } from "./keys";
import { SessionsStatus } from "./sessions";
import { type Target, TargetStatus } from "./status";
import { refuseUnseen, withoutUnseen } from "./unseen";

let client: LanguageClient | undefined;

export function activate(context: ExtensionContext): void {
  const outputChannel = window.createOutputChannel("cc-ls", { log: true });
  const status = new TargetStatus();

  async function start(): Promise<void> {
    const server = await findServer(context);
    if (!server) {
      return;
    }
    const claudeVersion = workspace.getConfiguration("cc-ls").get<string>("claudeVersion");
    client = new LanguageClient("cc-ls", server, {
      documentSelector,
      outputChannel,
      initializationOptions: { claudeVersion, targetNotifications: true },
      middleware: {
        // The server answers for every file that it checks, even when nothing is wrong.
        handleDiagnostics(uri, diagnostics, next) {
          status.markChecked(uri);
          next(uri, diagnostics);
        },
        async provideRenameEdits(document, position, newName, token, next) {
          const edit = await next(document, position, newName, token);
          return edit && refuseUnseen(edit);
        },
        workspace: {
          async willRenameFiles(event, next) {
            const edit = await next(event);
            return edit && withoutUnseen(edit);
          },
        },
      },
    });
    client.onNotification("cc-ls/target", (target: Target) => {
      status.set(target);
    });
    await client.start();
  }

  // Restarts run one after another, so that two quick ones leave one server.
  let lastRestart: Promise<void> | undefined;
  function restart(): void {
    lastRestart = (lastRestart ?? Promise.resolve())
      .then(async () => {
        await deactivate();
        status.clear();
        await start();
      })
      .catch((error: unknown) => {
        outputChannel.error(String(error));
      });
  }

  function startWhenNeeded(): void {
    // Any folder will do: only the server knows what lies above and below it, or what a checkout brings.
    const hasFolder = (workspace.workspaceFolders ?? []).length > 0;
    const isNeeded = hasFolder || workspace.textDocuments.some(isSynced);
    if (isNeeded && !lastRestart) {
      restart();
    }
  }

  context.subscriptions.push(
    outputChannel,
    status,
    new SessionsStatus(context, outputChannel),
    commands.registerCommand("cc-ls.restart", restart),
    window.onDidChangeActiveTextEditor(() => {
      status.show();
    }),
    workspace.onDidChangeTextDocument((change) => {
      if (status.isChecked(change.document.uri)) {
        suggestKeys(change);
      }
    }),
    workspace.onDidOpenTextDocument(startWhenNeeded),
    workspace.onDidChangeWorkspaceFolders(startWhenNeeded),
    workspace.onDidChangeConfiguration((change) => {
      if (lastRestart && change.affectsConfiguration("cc-ls.serverPath")) {
        restart();
      } else if (client?.isRunning() && change.affectsConfiguration("cc-ls.claudeVersion")) {
        // With no settings in it, the server asks for those of each folder.
        void client.sendNotification(DidChangeConfigurationNotification.type, { settings: null });
      }
    }),
  );
  startWhenNeeded();
}

export async function deactivate(): Promise<void> {
  // Fails if the server has already died, which the client has then reported.
  await client?.dispose().catch(() => undefined);
  client = undefined;
}
