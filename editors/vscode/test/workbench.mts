// VS Code, as code-server in Chromium, with the packaged extension installed.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Locator, type Page } from "playwright-core";

// Long, since a busy machine is no failure.
const patience = 120_000;

const dataDir = join(homedir(), "code");
const extensionsDir = join(dataDir, "extensions");
const folders = ["--user-data-dir", dataDir, "--extensions-dir", extensionsDir];

export function installedFile(path: string): string {
  const extension = readdirSync(extensionsDir).find((name) => name.startsWith("cc-ls."));
  assert(extension, "the extension is not installed");
  return join(extensionsDir, extension, path);
}

const plainWindow = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "editor.minimap.enabled": false,
  "editor.hover.above": false,
  "editor.lightbulb.enabled": "off",
  "files.autoSave": "off",
};

/** A running code-server notices a change to the Machine settings only. */
export function writeSettings(level: "User" | "Machine", settings: Record<string, unknown>): void {
  mkdirSync(join(dataDir, level), { recursive: true });
  writeFileSync(join(dataDir, level, "settings.json"), JSON.stringify(settings));
}

async function startServer(): Promise<string> {
  const flags = ["--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-workspace-trust"];
  const server = spawn("code-server", [...folders, ...flags, "--disable-telemetry", "--disable-update-check"], {
    env: { ...process.env, EXTENSIONS_GALLERY: "{}" },
    stdio: ["ignore", "pipe", "ignore"],
    detached: true, // In a process group of its own, which can be ended whole.
  });
  const { pid } = server;
  assert(pid, "code-server did not start");
  process.on("exit", () => process.kill(-pid, "SIGKILL"));
  for await (const line of createInterface(server.stdout)) {
    const address = /listening on (http\S+)/.exec(line)?.[1];
    if (address) {
      server.stdout.resume();
      return address;
    }
  }
  throw new Error("code-server ended before it listened");
}

export async function openWorkbench(vsix: string, folder: string): Promise<Page> {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  execFileSync("code-server", [...folders, "--install-extension", vsix], { stdio: "inherit" });
  writeSettings("User", plainWindow);
  writeSettings("Machine", {});
  const address = await startServer();
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic"], timeout: patience });
  const page = await browser.newPage({ viewport: { width: 960, height: 480 }, colorScheme: "light" });
  page.setDefaultTimeout(patience);
  await page.goto(`${address}?folder=${encodeURIComponent(folder)}`);
  await page.locator(".explorer-folders-view .monaco-list-row").first().waitFor();
  return page;
}

/** Shows another folder or workspace, with an extension host of its own. */
export async function reopen(page: Page, what: "folder" | "workspace", path: string): Promise<void> {
  const address = `${new URL(page.url()).origin}/?${what}=${encodeURIComponent(path)}`;
  // Now and then the browser's VS Code shows a workspace without its folders, until it is loaded again.
  await until(page.locator(".explorer-folders-view .monaco-list-row"), () => page.goto(address), patience / 4);
}

/** Repeats a gesture until it has its result. VS Code drops those that come while it is loading. */
export async function until(result: Locator, gesture: () => Promise<unknown>, timeout = 5000): Promise<void> {
  for (const deadline = Date.now() + patience; ; ) {
    await gesture();
    try {
      await result.first().waitFor({ timeout });
      return;
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
      await result.page().keyboard.press("Escape");
    }
  }
}

/** Types into Quick Open, and takes the row with that text. */
export async function pick(page: Page, query: string, text: string | RegExp): Promise<void> {
  const row = page.locator(".quick-input-list .monaco-list-row", { hasText: text });
  await until(row, async () => {
    await page.keyboard.press("Control+P");
    await page.locator(".quick-input-box input").fill(query, { force: true });
  });
  await row.first().click();
}

export async function openFile(page: Page, path: string): Promise<void> {
  // The folder too, since until the search ends the list shows a recent file of the same name.
  await pick(page, path, new RegExp(`${basename(path)}.*${dirname(path).replace(/^\.$/, "")}`));
  await page.locator(`.monaco-editor.focused[data-uri$="${path}"] .view-line`).first().waitFor();
}

export async function goTo(page: Page, line: number, column: number): Promise<void> {
  await pick(page, `:${String(line)}:${String(column)}`, `line ${String(line)}`);
}

/** Types the start of a word, and takes the completion with that label. */
export async function accept(page: Page, start: string, label: string): Promise<void> {
  const row = page.locator(".suggest-widget .monaco-list-row.focused", { hasText: label });
  await page.keyboard.type(start);
  await until(row, () => page.keyboard.press("Control+Space"));
  await page.keyboard.press("Enter");
}

/** Takes the first quick fix at the cursor, once it has that text. */
export async function quickFix(page: Page, hasText: string): Promise<void> {
  const row = page.locator(".action-widget .monaco-list-row.focused", { hasText });
  await until(row, () => page.keyboard.press("Control+."));
  await page.keyboard.press("Enter");
}

export async function save(page: Page): Promise<void> {
  await page.keyboard.press("Control+S");
  await page.locator(".tab.active.dirty").waitFor({ state: "detached" });
}

/** Waits until the assertions of a check pass. */
export async function eventually(check: () => Promise<void> | void): Promise<void> {
  for (const deadline = Date.now() + patience; ; ) {
    try {
      await check();
      return;
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
      await sleep(250);
    }
  }
}

/** Runs the steps in order until one fails, and ends the process. */
export async function runSteps(page: Page, steps: Record<string, () => Promise<void>>): Promise<never> {
  try {
    for (const [name, step] of Object.entries(steps)) {
      console.log(name);
      await step();
    }
  } catch (error) {
    await page.screenshot({ path: process.env.SCREENSHOT });
    console.error(error, "\nThe window at that moment:", process.env.SCREENSHOT);
    process.exitCode = 1;
  }
  await page.context().browser()?.close();
  process.exit();
}
