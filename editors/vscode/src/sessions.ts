import { realpathSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";
import {
  commands,
  Disposable,
  env,
  type ExtensionContext,
  type LogOutputChannel,
  StatusBarAlignment,
  ThemeColor,
  window,
  workspace,
} from "vscode";
import { findServer } from "./executable";
import { programForHooks, renewHookProgram } from "./hook-program";
import { listSessions, Registry, run, type Session, undoCompaction } from "./sessions-cli";

const listCommand = "cc-ls.sessions";
const undoChoice = "Undo Compaction";
const lastSeconds = 5 * 60;
const refreshMs = 10_000;
const settleMs = 1000; // A busy client rewrites its record often.

/** Shows the most urgent session of the workspace, and offers to hold one that is about to compact, or to undo that. */
export class SessionsStatus {
  private readonly item = window.createStatusBarItem("sessions", StatusBarAlignment.Right);
  private readonly registry = new Registry();
  private readonly listeners: Disposable;
  private program: Promise<string | undefined> | undefined;
  private timer: { handle: NodeJS.Timeout; delay: number } | undefined;
  private lastRefresh = Promise.resolve();
  private warned = new Set<string>();
  private offeredUndo = new Set<string>();
  private disposed = false;

  constructor(
    private readonly context: ExtensionContext,
    private readonly log: LogOutputChannel,
  ) {
    this.item.name = "cc-ls: open sessions";
    this.item.command = listCommand;
    this.listeners = Disposable.from(
      commands.registerCommand(listCommand, () => this.pick().catch(complain)),
      workspace.onDidChangeWorkspaceFolders(() => {
        this.refreshIn(0);
      }),
      workspace.onDidChangeConfiguration((change) => {
        if (change.affectsConfiguration("cc-ls")) {
          this.program = undefined;
          this.refreshIn(0);
        }
      }),
    );
    renewHookProgram(context).catch((error: unknown) => {
      log.error(`Can't update the cc-ls that the hooks run: ${String(error)}`);
    });
    this.refreshIn(0);
  }

  dispose(): void {
    this.disposed = true;
    clearTimeout(this.timer?.handle);
    this.registry.unwatch();
    this.listeners.dispose();
    this.item.dispose();
  }

  /** Refreshes run one after another. One that is already due as soon is not put off. */
  private refreshIn(delay: number): void {
    if (this.timer && this.timer.delay <= delay) {
      return;
    }
    clearTimeout(this.timer?.handle);
    const handle = setTimeout(() => {
      this.timer = undefined;
      this.lastRefresh = this.lastRefresh
        .then(() => this.refresh())
        .catch((error: unknown) => {
          this.log.error(`Can't list the sessions: ${String(error)}`);
          this.item.hide();
          this.refreshIn(6 * refreshMs);
        });
    }, delay);
    this.timer = { handle, delay };
  }

  private async refresh(): Promise<void> {
    if (this.disposed || !workspace.getConfiguration("cc-ls").get<boolean>("sessions.enabled")) {
      this.registry.unwatch();
      this.item.hide();
      return;
    }
    this.registry.watch(() => {
      this.refreshIn(settleMs);
    });
    const sessions = (await this.list()).filter(inWorkspace);
    const [first] = sessions;
    this.warn(sessions.filter(isAboutToCompact));
    this.offerUndo(sessions.filter(hasCompacted));
    if (!first) {
      this.item.hide();
      return;
    }
    this.item.text = plain(summary(first));
    this.item.tooltip = sessions.map((session) => plain(`${session.name}: ${details(session)}`)).join("\n");
    this.item.backgroundColor = isAboutToCompact(first) ? new ThemeColor("statusBarItem.warningBackground") : undefined;
    this.item.show();
    this.refreshIn(refreshMs);
  }

  private findProgram(): Promise<string | undefined> {
    return (this.program ??= findServer(this.context).then((server) => server?.command));
  }

  private async list(): Promise<Session[]> {
    const program = this.registry.isEmpty() ? undefined : await this.findProgram();
    return program ? listSessions(program) : [];
  }

  private warn(urgent: Session[]): void {
    for (const session of urgent.filter(({ id }) => !this.warned.has(id))) {
      const news = plain(`Idle compaction of ${session.name}: ${session.text.idle}.`);
      void window.showWarningMessage(news, "Hold").then((choice) => choice && this.hold(session).catch(complain));
    }
    this.warned = new Set(urgent.map(({ id }) => id));
  }

  private offerUndo(compacted: Session[]): void {
    for (const session of compacted.filter(({ id }) => !this.offeredUndo.has(id))) {
      const news = plain(`${session.name} was compacted while idle. You can go on from before that, in a new session.`);
      void window.showInformationMessage(news, undoChoice).then((choice) => choice && this.undo(session).catch(complain));
    }
    this.offeredUndo = new Set(compacted.map(({ id }) => id));
  }

  private async undo(session: Session): Promise<void> {
    const program = await this.findProgram();
    if (!program) {
      return;
    }
    const { resume, folder, notes } = await undoCompaction(program, session.id);
    const news = plain(`${notes.join(" ")} To resume it, run this in ${folder}: ${resume}`);
    if (await window.showInformationMessage(news, "Copy Command")) {
      await env.clipboard.writeText(resume);
    }
  }

  private async pick(): Promise<void> {
    const sessions = await this.list();
    const rows = [...sessions.filter(inWorkspace), ...sessions.filter((other) => !inWorkspace(other))].map((session) => ({
      label: plain(session.name),
      description: plain([session.folder, session.text.where, session.text.status].filter(Boolean).join(" · ")),
      detail: plain(details(session)),
      session,
    }));
    const placeHolder = rows.length > 0 ? "Pick a session to hold it, or to release it" : "No Claude Code session is open";
    const session = (await window.showQuickPick(rows, { placeHolder, matchOnDescription: true }))?.session;
    if (session) {
      await this.act(session);
    }
  }

  /** Holds a session or releases it, unless the user would rather undo its compaction. */
  private async act(session: Session): Promise<void> {
    const holdChoice = session.hold.active ? "Release" : "Hold";
    const choice = hasCompacted(session) ? await window.showQuickPick([undoChoice, holdChoice]) : holdChoice;
    if (choice === undoChoice) {
      await this.undo(session);
    } else if (choice) {
      await (session.hold.active ? this.tell("hold", session.id, "--off") : this.hold(session));
    }
  }

  private async hold(session: Session): Promise<void> {
    const program = await this.findProgram();
    if (program && !session.hooksInForce) {
      if (!(await window.showWarningMessage("A hold needs hooks in your Claude Code settings.", "Install Hooks"))) {
        return;
      }
      await run(await programForHooks(this.context, program), "hooks", "install");
    }
    if (program) {
      await this.holdWith(program, session);
    }
  }

  /** A notification can be hours old, and by then the session may have compacted. */
  private async holdWith(program: string, { id }: Session): Promise<void> {
    const answer = plain(await run(program, "hold", id));
    const held = (await this.list()).find((session) => session.id === id);
    this.refreshIn(0);
    if (!held || !hasCompacted(held)) {
      void window.showInformationMessage(answer);
    } else if (await window.showWarningMessage(answer, undoChoice)) {
      await this.undo(held);
    }
  }

  /** Runs cc-ls, and passes on what it says. */
  private async tell(...args: string[]): Promise<void> {
    const program = await this.findProgram();
    if (program) {
      void window.showInformationMessage(plain(await run(program, ...args)));
      this.refreshIn(0);
    }
  }
}

function inWorkspace({ folder }: Session): boolean {
  return (workspace.workspaceFolders ?? []).some(({ uri }) => {
    const below = folder === null ? ".." : relative(realPath(uri.fsPath), realPath(folder));
    return below.split(sep)[0] !== ".." && !isAbsolute(below);
  });
}

function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

function isAboutToCompact({ idle }: Session): boolean {
  return idle.secondsLeft !== null && idle.secondsLeft <= lastSeconds && !idle.turnInFlight;
}

function hasCompacted({ compacted }: Session): boolean {
  return compacted.idle === true;
}

function summary({ name, idle, hold, text }: Session): string {
  const start = `${name}: ${text.context}`;
  if (hold.active || idle.state === "compacted") {
    return `${start} · ${text.idle}`;
  }
  const timed = ["counting", "due"].includes(idle.state) && !idle.turnInFlight;
  return timed ? `${start} · idle compact ${text.idle}` : start;
}

function details(session: Session): string {
  const state = `context ${session.text.context} · idle compaction ${session.text.idle}`;
  return hasCompacted(session) ? `${state} · cc-ls undo brings it back` : state;
}

/** Keeps VS Code from reading $(icon) or [a](command:link) in a name. */
function plain(text: string): string {
  return text.replace(/[$\]](?=\()/g, "$&\u200b").replace(/\p{Cc}+/gu, " ").trim();
}

function complain(error: unknown): void {
  void window.showErrorMessage(plain(error instanceof Error ? error.message : String(error)));
}
