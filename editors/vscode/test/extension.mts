// Run by internal/dev/e2e/testdata/editors/vscode.txtar, in the project that it lays out.

import assert from "node:assert/strict";
import { chmodSync, cpSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import {
  accept,
  goTo,
  installedFile,
  openFile,
  openWorkbench,
  pick,
  quickFix,
  reopen,
  runSteps,
  save,
  until,
  writeSettings,
} from "./workbench.mts";

const { VSIX, SCREENSHOT } = process.env;
assert(VSIX && SCREENSHOT, "run make test-editors");

const page = await openWorkbench(VSIX, process.cwd());
const agent = ".claude/agents/log-digger.md";
const squiggle = page.locator(".squiggly-error");
const status = page.locator(".statusbar-item", { hasText: "Claude Code" });
const withText = (selector: string, hasText: string | RegExp) => page.locator(selector, { hasText });
const problems = (errors: number) => page.locator(`[id="status.problems"][aria-label*="Errors: ${String(errors)}"]`);
const attached = { state: "attached" } as const;

const steps: Record<string, () => Promise<void>> = {
  async "the typo is underlined, by the packaged server although the workspace names another"() {
    await openFile(page, agent);
    await squiggle.waitFor(attached);
    await status.getByText("Claude Code 2.1.357").waitFor();
  },

  async "the hover has the threshold"() {
    await page.keyboard.press("Control+B");
    await withText(".view-line", /117,000.*367,000/).waitFor();
    await until(withText(".monaco-hover", "117,000 tokens instead of 367,000"), async () => {
      await page.mouse.move(0, 0);
      await withText(".view-line", "autoCompactWindow").hover({ position: { x: 40, y: 8 } });
    });
    await page.screenshot({ path: SCREENSHOT, animations: "disabled" });
  },

  async "the quick fix repairs the file"() {
    const before = readFileSync(agent, "utf8");
    await goTo(page, 5, 3);
    await quickFix(page, '"tools"');
    await squiggle.waitFor({ state: "detached" });
    await save(page);
    assert.equal(readFileSync(agent, "utf8"), before.replace("allowed-tools", "tools"));
  },

  async "completions in turn give a hook that loads, with spaces although the body has tabs"() {
    await openFile(page, ".claude/agents/draft.md");
    await goTo(page, 4, 1);
    await accept(page, "hook", "hooks");
    await accept(page, "PreTool", "PreToolUse");
    await accept(page, "hook", "hooks");
    await accept(page, "new", "new hook handler");
    await page.keyboard.type("./guard.sh");
    await save(page);
    const hooks = "hooks:\n  PreToolUse:\n    - hooks:\n        - type: command\n          command: ./guard.sh\n---";
    const text = readFileSync(".claude/agents/draft.md", "utf8");
    assert(text.includes(hooks), text);
  },

  async "a skill is checked, and its keys are explained"() {
    await openFile(page, ".claude/skills/pdf/SKILL.md");
    await until(withText(".monaco-hover", "misspelled-key"), async () => {
      await page.mouse.move(0, 0);
      await withText(".view-line", "allowed_tools").hover({ position: { x: 40, y: 8 } });
    });
    await until(withText(".monaco-hover", "Accepts"), async () => {
      await page.mouse.move(0, 0);
      await withText(".view-line", "description").hover({ position: { x: 40, y: 8 } });
    });
  },

  async "settings are checked"() {
    await openFile(page, ".claude/settings.json");
    await squiggle.waitFor(attached);
  },

  async "ordinary Markdown is left alone"() {
    await openFile(page, "docs/agents/notes.md");
    await status.waitFor({ state: "hidden" });
    assert.equal(await squiggle.count(), 0);
  },

  async "the version setting takes effect"() {
    await openFile(page, agent);
    writeSettings("Machine", { "cc-ls.claudeVersion": "2.1.290" });
    await status.getByText("Claude Code 2.1.290").waitFor();
    await squiggle.waitFor(attached);
  },

  async "a half-typed version leaves no warning behind"() {
    writeSettings("Machine", { "cc-ls.claudeVersion": "2.1" });
    await status.locator(".codicon-warning").waitFor();
    writeSettings("Machine", { "cc-ls.claudeVersion": "2.1.296" });
    await status.getByText("Claude Code 2.1.296").waitFor();
    assert.equal(await status.locator(".codicon-warning").count(), 0);
    assert.equal(await withText(".notification-toast", "cc-ls").count(), 0);
  },

  async "a server that can't run gives one message, with the path and the setting"() {
    const path = resolve("not-executable");
    writeSettings("Machine", { "cc-ls.serverPath": path });
    const message = withText(".notification-toast", "cc-ls");
    await message.filter({ hasText: path }).filter({ hasText: "cc-ls.serverPath" }).waitFor();
    await status.waitFor({ state: "hidden" });
    assert.equal(await message.count(), 1);
  },

  async "the restart command starts the server once it can run"() {
    writeFileSync("not-executable", `#!/bin/sh\nexec "$REPO/bin/cc-ls" "$@"\n`);
    chmodSync("not-executable", 0o755);
    await pick(page, ">cc-ls restart", "Restart Server");
    await status.getByText("Claude Code 2.1.357").waitFor();
  },

  async "the PATH serves where the packaged server may not run"() {
    chmodSync(installedFile("server/cc-ls"), 0o644);
    renameSync("not-executable", "../path/cc-ls");
    writeSettings("Machine", { "cc-ls.claudeVersion": "2.1.300" });
    await status.getByText("Claude Code 2.1.300").waitFor();
  },

  async "a subfolder of a repository with no .claude shows what a checkout brings to any package"() {
    await reopen(page, "folder", resolve("../repository/src"));
    cpSync("../branch", "../repository", { recursive: true });
    await problems(2).waitFor();
  },

  async "a tab on a file that was moved is checked until it is closed, and affects no other file"() {
    await openFile(page, "pkg/.claude/agents/a.md");
    await squiggle.waitFor(attached);
    renameSync("../repository/src/pkg/.claude/agents/a.md", "../repository/src/pkg/.claude/agents/b.md");
    await problems(4).waitFor(); // The tab keeps its typo, and would take the name if it were saved.
    await pick(page, ">View: Close All Editors", "Close All Editors");
    await problems(2).waitFor();
  },

  async "each folder of a workspace has its own version"() {
    await reopen(page, "workspace", resolve("../both.code-workspace"));
    await openFile(page, ".claude/agents/pinned.md");
    await status.getByText("Claude Code 2.1.291").waitFor();
    await openFile(page, agent);
    await status.getByText("Claude Code 2.1.300").waitFor();
  },
};

await runSteps(page, steps);
