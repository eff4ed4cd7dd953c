// What cc-ls says of the open sessions, and whether it is worth asking.

import { execFile } from "node:child_process";
import { existsSync, type FSWatcher, readdirSync, watch } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";

/** A session in the JSON of `cc-ls sessions`, less what is not used here. */
export interface Session {
  id: string;
  name: string;
  folder: string | null;
  idle: { state: string; secondsLeft: number | null; turnInFlight: boolean };
  compacted: { idle?: boolean };
  hold: { active: boolean; problem: string | null };
  text: { where: string; status: string | null; context: string; idle: string };
}

/** Returns what the program prints, or fails with what it complains of. */
export function run(program: string, ...args: string[]): Promise<string> {
  return new Promise((resolve, reject) => {
    // Outside the workspace, so that a project can't supply a program of that name.
    execFile(program, args, { cwd: homedir(), timeout: 30_000 }, (error, stdout, stderr) => {
      if (error) {
        reject(new Error(stderr.trim() || error.message));
      } else {
        resolve(stdout);
      }
    });
  });
}

/** The most urgent comes first. */
export async function listSessions(program: string): Promise<Session[]> {
  const json = await run(program, "sessions", "--format", "json");
  return (JSON.parse(json) as { sessions: Session[] }).sessions;
}

/** False for a cause that installing leaves as it is, such as `disableAllHooks`. */
export function asksForHooks(problem: string): boolean {
  return /; run: cc-ls (hooks )?install$/.test(problem);
}

/** The copy that `cc-ls undo` makes. */
export interface Undone {
  resume: string;
  folder: string;
  notes: string[];
}

export async function undoCompaction(program: string, id: string): Promise<Undone> {
  return JSON.parse(await run(program, "undo", id, "--format", "json")) as Undone;
}

/** The folder in which each running client keeps a record. */
export class Registry {
  private readonly folder = join(configFolder(), "sessions");
  private watcher: FSWatcher | undefined;

  isEmpty(): boolean {
    return !existsSync(this.folder) || !readdirSync(this.folder).some((name) => name.endsWith(".json"));
  }

  /** Until the folder exists, this watches the nearest one above it. */
  watch(changed: () => void): void {
    this.unwatch();
    let folder = this.folder;
    let awaited: string | undefined;
    while (!existsSync(folder) && dirname(folder) !== folder) {
      awaited = basename(folder);
      folder = dirname(folder);
    }
    this.watcher = watch(folder, (_, name) => {
      if (!awaited || name === awaited) {
        changed();
      }
    }).on("error", changed);
  }

  unwatch(): void {
    this.watcher?.close();
  }
}

function configFolder(): string {
  const { CLAUDE_CONFIG_DIR: chosen = "" } = process.env;
  return chosen === "" ? join(homedir(), ".claude") : chosen;
}
