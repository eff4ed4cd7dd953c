import { join, sep } from "node:path";
import { StatusBarAlignment, Uri, window } from "vscode";
import { isChecked } from "./files";

/** The parameters of the server's cc-ls/target notification. */
export interface Target {
  root: string;
  version: string;
  source: string;
}

/** Shows which Claude Code version the active file is checked against. */
export class TargetStatus {
  private readonly item = window.createStatusBarItem("target", StatusBarAlignment.Right);
  private readonly byFolder = new Map<string, Target>();

  constructor() {
    this.item.name = "cc-ls: Claude Code version";
    this.item.command = {
      title: "Change",
      command: "workbench.action.openSettings",
      arguments: ["cc-ls.claudeVersion"],
    };
  }

  set(target: Target): void {
    this.byFolder.set(join(Uri.parse(target.root).fsPath, sep), target);
    this.show();
  }

  clear(): void {
    this.byFolder.clear();
    this.show();
  }

  show(): void {
    const document = window.activeTextEditor?.document;
    const target = document && isChecked(document) ? this.nearest(document.uri.fsPath) : undefined;
    if (!target) {
      this.item.hide();
      return;
    }
    this.item.text = `Claude Code ${target.version}`;
    this.item.tooltip = `cc-ls checks this file against Claude Code ${target.version} (${target.source})`;
    this.item.show();
  }

  dispose(): void {
    this.item.dispose();
  }

  private nearest(path: string): Target | undefined {
    const holders = [...this.byFolder].filter(([folder]) => path.startsWith(folder));
    return holders.sort(([a], [b]) => b.length - a.length)[0]?.[1];
  }
}
