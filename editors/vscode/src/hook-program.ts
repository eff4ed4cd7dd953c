// An update moves the extension, and its cc-ls with it. So the hooks run a copy that stays put.

import { existsSync } from "node:fs";
import { copyFile, mkdir, rename, rm, stat, utimes } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { ExtensionContext } from "vscode";
import { bundledProgram } from "./executable";

const ending = process.platform === "win32" ? ".exe" : "";

/** Returns the cc-ls from which to install the hooks, given the one that the extension runs. */
export async function programForHooks(context: ExtensionContext, program: string): Promise<string> {
  if (program !== bundledProgram(context)) {
    return program;
  }
  await renew(context);
  return copyPath(context);
}

/** Brings the copy up to date, if the hooks were ever installed from it. */
export async function renewHookProgram(context: ExtensionContext): Promise<void> {
  if (existsSync(copyPath(context))) {
    await renew(context);
  }
}

function copyPath(context: ExtensionContext): string {
  return join(context.globalStorageUri.fsPath, `cc-ls${ending}`);
}

async function renew(context: ExtensionContext): Promise<void> {
  const source = bundledProgram(context) + ending;
  const copy = copyPath(context);
  const wanted = await stat(source);
  const present = await stat(copy).catch(() => undefined);
  if (present?.size === wanted.size && Math.abs(present.mtimeMs - wanted.mtimeMs) < 1000) {
    return;
  }
  // A hook may run at any moment, and other windows may be doing the same.
  const draft = `${copy}.${String(process.pid)}`;
  try {
    await mkdir(dirname(copy), { recursive: true });
    await copyFile(source, draft);
    await utimes(draft, wanted.atime, wanted.mtime);
    await rename(draft, copy);
  } finally {
    await rm(draft, { force: true });
  }
}
