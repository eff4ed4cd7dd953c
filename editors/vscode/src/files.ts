// Which files concern cc-ls. The server has the last word; this keeps it from starting, and the
// status bar from showing, for ordinary Markdown.

import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { languages, type TextDocument, workspace } from "vscode";

// By path, since VS Code's language for an agent file differs between its versions.
const filter = (pattern: string) => ({ scheme: "file", pattern });

const userDir = process.env.CLAUDE_CONFIG_DIR?.replaceAll("\\", "/").replace(/\/$/, "");
const claudeDirs = userDir ? ["**/.claude", userDir] : ["**/.claude"];

const claudeFiles = [
  ...claudeDirs.flatMap((dir) => [`${dir}/agents/**`, `${dir}/settings.json`, `${dir}/settings.local.json`]),
  "**/*.agents.json",
  "**/.cc-ls.yaml",
].map(filter);

export const documentSelector = [...claudeFiles, filter("**/agents/**")];

function inPluginAgents(path: string): boolean {
  const parent = dirname(path);
  if (parent === path) {
    return false;
  }
  return (basename(path) === "agents" && existsSync(join(parent, ".claude-plugin"))) || inPluginAgents(parent);
}

export function isChecked(document: TextDocument): boolean {
  return languages.match(claudeFiles, document) > 0 || inPluginAgents(document.uri.fsPath);
}

/** Whether the server would have anything to report, on open files or on unopened ones. */
export function hasWork(): boolean {
  const marks = [".claude", ".claude-plugin", ".cc-ls.yaml"];
  const folders = workspace.workspaceFolders ?? [];
  return (
    workspace.textDocuments.some(isChecked) ||
    folders.some((folder) => marks.some((mark) => existsSync(join(folder.uri.fsPath, mark))))
  );
}
