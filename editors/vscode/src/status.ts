import { join, sep } from "node:path";
import { StatusBarAlignment, ThemeColor, Uri, window } from "vscode";

/** The parameters of the server's cc-ls/target notification. */
export interface Target {
  root: string;
  version: string;
  source: string;
  problem?: string;
}

/** Shows which Claude Code version the active file is checked against. */
export class TargetStatus {
  private readonly item = window.createStatusBarItem("target", StatusBarAlignment.Right);
  private readonly byFolder = new Map<string, Target>();
  private readonly checked = new Set<string>();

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

  isChecked(uri: Uri): boolean {
    return this.checked.has(uri.fsPath);
  }

  markChecked(uri: Uri): void {
    if (!this.isChecked(uri)) {
      this.checked.add(uri.fsPath);
      this.show();
    }
  }

  clear(): void {
    this.checked.clear();
    this.byFolder.clear();
    this.show();
  }

  show(): void {
    const uri = window.activeTextEditor?.document.uri;
    const target = uri && this.isChecked(uri) ? this.nearest(uri.fsPath) : undefined;
    if (!target) {
      this.item.hide();
      return;
    }
    const about = `cc-ls checks this file against Claude Code ${target.version} (${target.source})`;
    this.item.text = `${target.problem ? "$(warning) " : ""}Claude Code ${target.version}`;
    this.item.tooltip = target.problem ? `${about}; ${target.problem}` : about;
    this.item.backgroundColor = target.problem ? new ThemeColor("statusBarItem.warningBackground") : undefined;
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
