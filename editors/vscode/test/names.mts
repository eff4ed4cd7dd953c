// Run by internal/dev/e2e/testdata/editors/vscode-names.txtar, in the project that it lays out.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import {
  accept,
  eventually,
  goTo,
  openFile,
  openWorkbench,
  pick,
  quickFix,
  runSteps,
  save,
  until,
  writeSettings,
} from "./workbench.mts";

const { VSIX } = process.env;
assert(VSIX, "run make test-editors");

const page = await openWorkbench(VSIX, process.cwd());
const agent = ".claude/agents/reader.md";
const settings = ".claude/settings.json";
const anyMark = page.locator(".squiggly-error, .squiggly-warning, .squiggly-info, .squiggly-hint");
const checked = page.locator(".statusbar-item", { hasText: "Claude Code" });
const suggestions = page.locator(".suggest-widget.visible .monaco-list-row");
const editorOn = (path: string) => page.locator(`.monaco-editor[data-uri$="project/${path}"]`);
const read = (path: string) => readFileSync(path, "utf8");

/** Types a text, leaves a list the time to open, and presses Enter. */
async function typeLine(text: string): Promise<void> {
  await page.keyboard.type(text, { delay: 50 });
  await sleep(3000);
  await page.keyboard.press("Enter");
}

/** VS Code leaves a file unsaved when it is both edited and moved, or is the only one that is edited. */
async function onceSaved(check: () => void): Promise<void> {
  await eventually(async () => {
    await pick(page, ">Save All Files", "Save All Files");
    check();
  });
}

await runSteps(page, {
  async "a valid skill has no diagnostic from any source, until VS Code's own support is asked for"() {
    for (const [skill, pattern] of [
      [".claude/skills/pdf/SKILL.md", "**/.claude/skills/**/SKILL.md"],
      ["kit/skills/scan/SKILL.md", "**/[!.]*/skills/**/SKILL.md"],
    ] as const) {
      await openFile(page, skill);
      await checked.waitFor();
      writeSettings("Machine", { "files.associations": { [pattern]: "skill" } });
      await anyMark.first().waitFor({ state: "attached" });
      writeSettings("Machine", { "files.associations": { "*.other": "json" } });
      await anyMark.first().waitFor({ state: "detached" });
    }
  },

  async "a key is offered once as it is typed, and Enter after it makes a new line"() {
    await openFile(page, agent);
    await goTo(page, 5, 1);
    await page.keyboard.type("m");
    await suggestions.filter({ hasText: "maxTurns" }).waitFor();
    assert.equal(await suggestions.filter({ hasText: /^model/ }).count(), 1);
    await page.keyboard.press("Escape");
    await page.keyboard.press("Backspace");
    await page.keyboard.type("d");
    await suggestions.filter({ hasText: "disallowedTools" }).waitFor();
    await typeLine("isallowedTools: ");
    await page.keyboard.type("- Bash");
    await save(page);
    assert.match(read(agent), /\ndisallowedTools: *\n *- Bash\n---/);
  },

  async "Enter after a bracket makes a new line, and a completion brings its comma"() {
    await openFile(page, settings);
    await goTo(page, 7, 1);
    await typeLine('"deny": [');
    await goTo(page, 5, 99);
    await page.keyboard.press("Enter");
    await accept(page, '"WebF', "WebFetch");
    await save(page);
    const { permissions } = JSON.parse(read(settings)) as { permissions: unknown };
    assert.deepEqual(permissions, { allow: ["Skill(pdf)", "WebFetch"], deny: [] });
  },

  async "a skill is renamed from a use"() {
    await openFile(page, agent);
    await goTo(page, 4, 11);
    const input = page.locator(".rename-box input:visible");
    await until(input, () => page.keyboard.press("F2"));
    await input.fill("papers");
    await page.keyboard.press("Enter");
    await page.locator(".explorer-folders-view").getByText("papers").waitFor();
    await onceSaved(() => {
      assert.match(read(".claude/skills/papers/SKILL.md"), /^name: papers$/m);
      assert.match(read(agent), /^skills: \[papers\]$[^]*with the pdf skill/m);
      assert.match(read(settings), /"Skill\(papers\)"/);
    });
    assert(!existsSync(".claude/skills/pdf"));
  },

  async "an import is followed"() {
    await openFile(page, "CLAUDE.md");
    await goTo(page, 1, 12);
    await until(editorOn("docs/style.md"), () => page.keyboard.press("F12"));
  },

  async "a script that is renamed in the explorer stays the hook's"() {
    await openFile(page, "guard.sh");
    await page.keyboard.press("Control+Shift+E");
    await page.keyboard.press("F2");
    await page.locator(".explorer-folders-view input").fill("check.sh");
    await page.keyboard.press("Enter");
    await page.locator(".monaco-dialog-box").getByRole("button", { name: "OK" }).click();
    await editorOn("check.sh").waitFor();
    await onceSaved(() => {
      assert.match(read(settings), /PROJECT_DIR\\"\/check\.sh"/);
    });
  },

  async "a quick fix moves a misplaced file"() {
    await openFile(page, ".claude/.mcp.json");
    await anyMark.first().waitFor({ state: "attached" });
    await quickFix(page, "Move");
    await editorOn(".mcp.json").waitFor();
    assert(existsSync(".mcp.json") && !existsSync(".claude/.mcp.json"));
  },
});
