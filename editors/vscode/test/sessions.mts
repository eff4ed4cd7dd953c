// Run by internal/dev/e2e/testdata/editors/vscode-sessions.txtar. This process and its parent stand in for clients.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, openWorkbench, pick, reopen, runSteps, writeSettings } from "./workbench.mts";

const { VSIX } = process.env;
assert(VSIX, "run make test-editors");

const config = join(homedir(), ".claude");
const transcripts = join(config, "projects", "all");
const settings = join(config, "settings.json");
const record = (pid: number) => join(config, "sessions", `${String(pid)}.json`);
const calls = () => (existsSync("../calls") ? readFileSync("../calls", "utf8") : "");
const listed = () => execFileSync(resolve("../bin/cc-ls"), ["sessions"], { encoding: "utf8" });

/** Opens a panel session that will compact in that many minutes. */
function openSession(pid: number, name: string, cwd: string, minutes: number): void {
  const sessionId = `session-${String(pid)}`;
  const timestamp = new Date(Date.now() - (54 - minutes) * 60_000).toISOString();
  const usage = { cache_creation_input_tokens: 272_422, cache_creation: { ephemeral_1h_input_tokens: 272_422 } };
  const reply = { model: "claude-opus-5-6", stop_reason: "end_turn", usage };
  const turn = [
    { parentUuid: null, uuid: "1", type: "user", timestamp, message: { content: "Go on." } },
    { parentUuid: "1", uuid: "2", type: "assistant", timestamp, message: reply },
  ];
  mkdirSync(transcripts, { recursive: true });
  writeFileSync(join(transcripts, `${sessionId}.jsonl`), turn.map((line) => `${JSON.stringify(line)}\n`).join(""));
  const session = { pid, sessionId, name, cwd, version: "2.1.358", entrypoint: "claude-vscode" };
  mkdirSync(join(config, "sessions"), { recursive: true });
  writeFileSync(record(pid), JSON.stringify(session));
}

const page = await openWorkbench(VSIX, process.cwd());
const name = `auth-$(bell)[bug](command:x)${" and more".repeat(20)}`;
const status = page.locator(".statusbar-item", { hasText: "auth-" });
const message = (hasText: string) => page.locator(".notification-list-item:visible", { hasText });
const notification = message("Idle compaction of");
const countingProgram = { "cc-ls.serverPath": resolve("../bin/counting") };

/** By the command, since after a click the status bar's tooltip would cover the notifications. */
async function pickOurSession(): Promise<void> {
  await pick(page, ">cc-ls sessions", "Show Open Sessions");
  await page.locator(".quick-input-list .monaco-list-row", { hasText: "auth-" }).click();
}

await runSteps(page, {
  async "with no session open, nothing is run"() {
    writeSettings("Machine", countingProgram);
    await pick(page, ">cc-ls sessions", "Show Open Sessions");
    await page.getByPlaceholder("No Claude Code session is open").waitFor();
    await page.keyboard.press("Escape");
    await sleep(12_000); // Longer than the time between refreshes.
    assert.doesNotMatch(calls(), /sessions/);
  },

  async "a panel session's countdown shows after a long name, and not a sooner one of another folder"() {
    openSession(process.ppid, "elsewhere", homedir(), 3);
    openSession(process.pid, name, process.cwd(), 40);
    await status.getByText(/68% \(272K\) · idle compact in (3\d|40)m/).waitFor();
    const box = await status.boundingBox();
    assert(box && box.x >= 0 && box.x + box.width <= 960, JSON.stringify(box));
    assert.match(calls(), /sessions/);
    assert.equal(await status.locator(".codicon").count(), 0);
    assert.equal(await notification.count(), 0);
  },

  async "five minutes before, one notification offers a hold, and the hooks that it needs"() {
    openSession(process.pid, name, process.cwd(), 4.9);
    await status.getByText(/in [1-4]m/).waitFor(); // Some refreshes later.
    await pick(page, ">notifications show", "Show Notifications");
    await notification.first().waitFor();
    assert.equal(await notification.count(), 1);
    assert.equal(await notification.locator("a[href^=command]").count(), 0);
    await notification.getByRole("button", { name: "Hold", exact: true }).click();
    await page.getByRole("button", { name: "Install Hooks" }).click();
    await status.getByText("· held").waitFor();
    assert.match(listed(), /^auth-.* held$/m);
    await page.keyboard.press("Escape");
  },

  async "a click lists the sessions, and releases one"() {
    await status.click();
    const row = (hasText: string) => page.locator(".quick-input-list .monaco-list-row", { hasText });
    await row("elsewhere").waitFor();
    await row("auth-").click();
    await status.getByText("idle compact").waitFor();
    assert.doesNotMatch(listed(), /held/);
  },

  async "once it has compacted, a notification offers the undo"() {
    openSession(process.pid, name, process.cwd(), -10);
    await status.getByText("summarised").waitFor();
    await pick(page, ">notifications show", "Show Notifications");
    const offer = message("was compacted while idle");
    await offer.getByRole("button", { name: "Undo Compaction" }).click();
    const answer = await message("claude --resume").innerText();
    const id = /--resume ([-0-9a-f]{36})/.exec(answer)?.[1] ?? "";
    assert(existsSync(join(transcripts, `${id}.jsonl`)), answer);
    await page.keyboard.press("Escape");
    openSession(process.pid, name, process.cwd(), 40);
    await status.getByText("idle compact").waitFor();
  },

  async "the setting turns it off, and on again"() {
    writeSettings("Machine", { ...countingProgram, "cc-ls.sessions.enabled": false });
    await status.waitFor({ state: "hidden" });
    writeSettings("Machine", countingProgram);
    await status.waitFor();
  },

  async "hooks that the extension's own cc-ls installs run a copy, which follows an update"() {
    execFileSync(resolve("../bin/cc-ls"), ["hooks", "uninstall"]);
    writeSettings("Machine", {});
    await reopen(page, "folder", process.cwd());
    await pickOurSession();
    await page.getByRole("button", { name: "Install Hooks" }).click();
    await status.getByText("· held").waitFor();
    const copy = /\$\((\S+) hook /.exec(readFileSync(settings, "utf8"))?.[1] ?? "";
    assert.match(copy, /globalStorage/);

    writeFileSync(copy, "An earlier release.");
    await reopen(page, "folder", process.cwd());
    await eventually(() => {
      assert(statSync(copy).size > 100);
    });
    assert.match(execFileSync(copy, ["--version"], { encoding: "utf8" }), /^cc-ls /);
  },

  async "a hold whose hooks are gone says so, and the offer brings it back"() {
    execFileSync(resolve("../bin/cc-ls"), ["hooks", "uninstall"]);
    await status.locator(".codicon-warning").waitFor();
    await message("the hooks are not installed").getByRole("button", { name: "Install Hooks" }).click();
    await status.getByText("· held").waitFor();
  },

  async "with disableAllHooks, the reason is given and no hooks are offered"() {
    writeFileSync(settings, readFileSync(settings, "utf8").replace("{", '{"disableAllHooks": true,'));
    await message("not in force: disableAllHooks").waitFor();
    await pickOurSession();
    await message("can't hold").filter({ hasText: "disableAllHooks" }).waitFor();
    assert.equal(await page.getByRole("button", { name: "Install Hooks" }).count(), 0);
  },

  async "a subfolder shows the session at its project's root"() {
    await reopen(page, "folder", resolve("src"));
    await status.getByText("idle compact").waitFor();
  },

  async "it goes when the session ends"() {
    rmSync(record(process.pid));
    await status.waitFor({ state: "hidden" });
  },
});
