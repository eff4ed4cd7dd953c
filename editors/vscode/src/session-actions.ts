// What the user can do to a session, and the notifications that offer it.

import { env, type ExtensionContext, window } from "vscode";
import { programForHooks } from "./hook-program";
import { inWorkspace } from "./session-folder";
import { details, hasCompacted, plain } from "./session-text";
import { asksForHooks, listSessions, run, type Session, undoCompaction } from "./sessions-cli";

const holdChoice = "Hold";
const releaseChoice = "Release";
const undoChoice = "Undo Compaction";
const installChoice = "Install Hooks";

export class SessionActions {
  constructor(
    private readonly context: ExtensionContext,
    private readonly program: string,
    private readonly changed: () => void,
  ) {}

  async offerHold(session: Session): Promise<void> {
    const news = `Idle compaction of ${session.name}: ${session.text.idle}.`;
    const choice = await window.showWarningMessage(plain(news), holdChoice);
    if (choice) {
      await this.hold(session);
    }
  }

  async offerUndo(session: Session): Promise<void> {
    const news = `${session.name} was compacted while idle. You can go on from before that, in a new session.`;
    const choice = await window.showInformationMessage(plain(news), undoChoice);
    if (choice) {
      await this.undo(session);
    }
  }

  async explainLostHold({ name, hold }: Session): Promise<void> {
    const problem = hold.problem ?? "";
    const choices = asksForHooks(problem) ? [installChoice] : [];
    const news = `The hold and pins of ${name} are not in force: ${problem}`;
    const choice = await window.showWarningMessage(plain(news), ...choices);
    if (choice) {
      await this.installHooks();
    }
  }

  /** Holds a session or releases it, unless the user would rather undo its compaction. */
  async toggle(session: Session): Promise<void> {
    const usual = session.hold.active ? releaseChoice : holdChoice;
    const choice = hasCompacted(session) ? await window.showQuickPick([undoChoice, usual]) : usual;
    if (choice === undoChoice) {
      await this.undo(session);
    } else if (choice === holdChoice) {
      await this.hold(session);
    } else if (choice === releaseChoice) {
      await this.release(session);
    }
  }

  private async hold(session: Session): Promise<void> {
    try {
      await this.holdNow(session);
    } catch (error) {
      if (!asksForHooks(messageOf(error))) {
        throw error;
      }
      const choice = await window.showWarningMessage("A hold needs hooks in your Claude Code settings.", installChoice);
      if (choice) {
        await this.installHooks();
        await this.holdNow(session);
      }
    }
  }

  /** A notification can be hours old, and by then the session may have compacted. */
  private async holdNow({ id }: Session): Promise<void> {
    const answer = plain(await run(this.program, "hold", id));
    const sessions = await listSessions(this.program);
    const held = sessions.find((session) => session.id === id);
    this.changed();
    if (!held || !hasCompacted(held)) {
      void window.showInformationMessage(answer);
      return;
    }
    const choice = await window.showWarningMessage(answer, undoChoice);
    if (choice) {
      await this.undo(held);
    }
  }

  private async release({ id }: Session): Promise<void> {
    const answer = await run(this.program, "hold", id, "--off");
    void window.showInformationMessage(plain(answer));
    this.changed();
  }

  private async installHooks(): Promise<void> {
    const program = await programForHooks(this.context, this.program);
    await run(program, "hooks", "install");
    this.changed();
  }

  private async undo({ id }: Session): Promise<void> {
    const { resume, folder, notes } = await undoCompaction(this.program, id);
    const news = `${notes.join(" ")} To resume it, run this in ${folder}: ${resume}`;
    const choice = await window.showInformationMessage(plain(news), "Copy Command");
    if (choice) {
      await env.clipboard.writeText(resume);
    }
  }
}

/** Lists this workspace's sessions first. */
export async function pickSession(sessions: Session[]): Promise<Session | undefined> {
  const own = sessions.filter(inWorkspace);
  const others = sessions.filter((session) => !own.includes(session));
  const rows = [...own, ...others].map((session) => ({
    label: plain(session.name),
    description: plain([session.folder, session.text.where, session.text.status].filter(Boolean).join(" · ")),
    detail: plain(details(session)),
    session,
  }));
  const hasAny = rows.length > 0;
  const placeHolder = hasAny ? "Pick a session to hold it, or to release it" : "No Claude Code session is open";
  const row = await window.showQuickPick(rows, { placeHolder, matchOnDescription: true });
  return row?.session;
}

export function complain(error: unknown): void {
  void window.showErrorMessage(plain(messageOf(error)));
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
