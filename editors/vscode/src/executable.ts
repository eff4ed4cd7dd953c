import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { promisify } from "node:util";
import { commands, type ExtensionContext, window, workspace } from "vscode";
import type { Executable } from "vscode-languageclient/node";

const setting = "cc-ls.serverPath";

export function bundledProgram(context: ExtensionContext): string {
  return context.asAbsolutePath("server/cc-ls");
}

/** Returns a server that really starts, or tells the user once what was tried. */
export async function findServer(context: ExtensionContext): Promise<Executable | undefined> {
  const configured = workspace.getConfiguration().get<string>(setting);
  const candidates = configured
    ? [configured.replace(/^~(?=[/\\])/, homedir)]
    : [bundledProgram(context), "cc-ls"];
  // Outside the workspace, so that a project can't supply a program of that name.
  const options = { cwd: homedir() };

  const failures: string[] = [];
  for (const command of candidates) {
    try {
      await promisify(execFile)(command, ["--version"], { ...options, timeout: 30_000 });
      return { command, args: ["serve"], options };
    } catch (error) {
      failures.push(`${command} (${(error as NodeJS.ErrnoException).code ?? "no answer"})`);
    }
  }
  void complain(`Can't run ${failures.join(" or ")}. Set "${setting}" to a cc-ls that you may run.`);
  return undefined;
}

async function complain(message: string): Promise<void> {
  const choice = await window.showErrorMessage(message, "Open Setting");
  if (choice) {
    await commands.executeCommand("workbench.action.openSettings", setting);
  }
}
