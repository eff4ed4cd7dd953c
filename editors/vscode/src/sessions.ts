import {
  commands,
  Disposable,
  type ExtensionContext,
  type LogOutputChannel,
  StatusBarAlignment,
  ThemeColor,
  window,
  workspace,
} from "vscode";
import { findServer } from "./executable";
import { renewHookProgram } from "./hook-program";
import { complain, pickSession, SessionActions } from "./session-actions";
import { inWorkspace } from "./session-folder";
import { details, hasCompacted, hasLostHold, isAboutToCompact, plain, summary } from "./session-text";
import { listSessions, Registry, type Session } from "./sessions-cli";

const listCommand = "cc-ls.sessions";
const refreshMs = 10_000;
const settleMs = 1000; // A busy client rewrites its record often.

/** A notification that a session gets once each time that a condition starts to hold. */
class Notice {
  private told = new Set<string>();

  constructor(
    private readonly isDue: (session: Session) => boolean,
    private readonly show: (actions: SessionActions, session: Session) => Promise<void>,
  ) {}

  update(sessions: Session[], actions: SessionActions): void {
    const due = sessions.filter(this.isDue);
    for (const session of due.filter(({ id }) => !this.told.has(id))) {
      this.show(actions, session).catch(complain);
    }
    this.told = new Set(due.map(({ id }) => id));
  }
}

/** Shows the most urgent session of the workspace, and tells of those that need the user. */
export class SessionsStatus {
  private readonly item = window.createStatusBarItem("sessions", StatusBarAlignment.Right);
  private readonly registry = new Registry();
  private readonly listeners: Disposable;
  private readonly notices = [
    new Notice(isAboutToCompact, (actions, session) => actions.offerHold(session)),
    new Notice(hasCompacted, (actions, session) => actions.offerUndo(session)),
    new Notice(hasLostHold, (actions, session) => actions.explainLostHold(session)),
  ];
  private program: Promise<string | undefined> | undefined;
  private timer: { handle: NodeJS.Timeout; delay: number } | undefined;
  private lastRefresh = Promise.resolve();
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
    const isEnabled = workspace.getConfiguration("cc-ls").get<boolean>("sessions.enabled");
    if (this.disposed || !isEnabled) {
      this.registry.unwatch();
      this.item.hide();
      return;
    }
    this.registry.watch(() => {
      this.refreshIn(settleMs);
    });
    const program = await this.programIfNeeded();
    if (!program) {
      this.item.hide();
      return;
    }
    const sessions = (await listSessions(program)).filter(inWorkspace);
    for (const notice of this.notices) {
      notice.update(sessions, this.actions(program));
    }
    this.show(sessions);
  }

  private show(sessions: Session[]): void {
    const [first] = sessions;
    if (!first) {
      this.item.hide();
      return;
    }
    const icon = sessions.some(hasLostHold) ? "$(warning) " : "";
    const background = new ThemeColor("statusBarItem.warningBackground");
    this.item.text = icon + plain(summary(first));
    this.item.tooltip = sessions.map((session) => plain(`${session.name}: ${details(session)}`)).join("\n");
    this.item.backgroundColor = isAboutToCompact(first) ? background : undefined;
    this.item.show();
    this.refreshIn(refreshMs);
  }

  /** With no session open, nothing is run. */
  private async programIfNeeded(): Promise<string | undefined> {
    if (this.registry.isEmpty()) {
      return undefined;
    }
    this.program ??= findServer(this.context).then((server) => server?.command);
    return this.program;
  }

  private actions(program: string): SessionActions {
    return new SessionActions(this.context, program, () => {
      this.refreshIn(0);
    });
  }

  private async pick(): Promise<void> {
    const program = await this.programIfNeeded();
    const sessions = program ? await listSessions(program) : [];
    const session = await pickSession(sessions);
    if (program && session) {
      await this.actions(program).toggle(session);
    }
  }
}
