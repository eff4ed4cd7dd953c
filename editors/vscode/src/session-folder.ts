// Which sessions belong to this window.

import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { workspace } from "vscode";
import type { Session } from "./sessions-cli";

/** True for a session in an open folder, or above that in the same project. */
export function inWorkspace({ folder }: Session): boolean {
  if (folder === null) {
    return false;
  }
  const session = realPath(folder);
  const opened = (workspace.workspaceFolders ?? []).map(({ uri }) => realPath(uri.fsPath));
  return opened.some((open) => holds(open, session) || isProjectAround(session, open));
}

function isProjectAround(session: string, open: string): boolean {
  if (!holds(session, open) || holds(session, realPath(homedir()))) {
    return false;
  }
  const repository = repositoryOf(open);
  return repository === undefined || holds(repository, session);
}

function repositoryOf(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) {
    return folder;
  }
  const parent = dirname(folder);
  return parent === folder ? undefined : repositoryOf(parent);
}

function holds(folder: string, path: string): boolean {
  const below = relative(folder, path);
  return below.split(sep)[0] !== ".." && !isAbsolute(below);
}

function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}
