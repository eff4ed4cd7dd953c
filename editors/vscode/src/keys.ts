// In Markdown, VS Code suggests nothing as a word is typed. Keys of frontmatter should be offered all the same.

import { commands, Range, type TextDocumentChangeEvent, window } from "vscode";

/** Opens the list of keys at the first letter of a line of frontmatter. */
export function suggestKeys({ document, contentChanges, reason }: TextDocumentChangeEvent): void {
  const [change] = contentChanges;
  const isTyping = reason === undefined && document === window.activeTextEditor?.document;
  if (!change || !isTyping || document.languageId !== "markdown") {
    return;
  }
  const { line } = change.range.start;
  const startsKey = /^[a-z]$/.test(change.text) && document.lineAt(line).text === change.text;
  if (startsKey && isOpenFrontmatter(document.getText(new Range(0, 0, line, 0)))) {
    void commands.executeCommand("editor.action.triggerSuggest", { auto: true });
  }
}

function isOpenFrontmatter(text: string): boolean {
  return text.startsWith("---") && !text.includes("\n---");
}
