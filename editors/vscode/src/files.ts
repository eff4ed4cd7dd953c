// Which open files the server is told of. It has the last word on whether they are checked.

import { languages, type TextDocument } from "vscode";

// A Go test holds these lists to the catalog.
const inClaudeFolder = ["settings.json", "settings.local.json", "CLAUDE.md", "AGENTS.md"];
const claudeTrees = ["agents", "skills", "commands", "rules", "output-styles", "agent-memory", "agent-memory-local"];
const pluginTrees = ["agents", "skills", "commands", "output-styles"];
const anywhere = [
  "*.agents.json",
  ".cc-ls.yaml",
  ".lsp.json",
  ".mcp.json",
  ".claude-plugin/plugin.json",
  ".claude-plugin/marketplace.json",
  "hooks/hooks.json",
  "managed-settings.json",
  "managed-settings.d/*.json",
  "settings.json",
  "SKILL.md",
  "CLAUDE.md",
  "CLAUDE.local.md",
  "AGENTS.md",
];
// Where a file may lie by mistake, so that the fix which moves it is offered.
const astray = [".claude/*.{md,json}", ".claude/*/*.{md,json}", "plugin.json", "{c,C}laude.md", "{a,A}gents.md"];

const userDir = process.env.CLAUDE_CONFIG_DIR?.replaceAll("\\", "/").replace(/\/$/, "");
const claudeDirs = userDir ? ["**/.claude", userDir] : ["**/.claude"];

// By path, since VS Code's language for these files differs between its versions.
export const documentSelector = [
  ...claudeDirs.flatMap((dir) => inClaudeFolder.map((name) => `${dir}/${name}`)),
  ...claudeDirs.flatMap((dir) => claudeTrees.map((tree) => `${dir}/${tree}/**`)),
  ...pluginTrees.map((tree) => `**/${tree}/**/*.md`),
  ...[...anywhere, ...astray].map((name) => `**/${name}`),
].map((pattern) => ({ scheme: "file", pattern }));

export function isSynced(document: TextDocument): boolean {
  return languages.match(documentSelector, document) > 0;
}
