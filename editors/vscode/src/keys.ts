// In Markdown, VS Code suggests nothing as a word is typed. Keys of frontmatter should be offered all the same.

import { commands, Range, type TextDocument, type TextDocumentChangeEvent, window } from "vscode";

// News of typing can lag. Opened late, after the colon, the list would take the Enter that was meant for a new line.
const catchUpMs = 100;

/** Opens the list of keys at the first letter of a line of frontmatter. */
export function suggestKeys({ document, contentChanges, reason }: TextDocumentChangeEvent): void {
  const [change] = contentChanges;
  const isTyping = reason === undefined && change !== undefined;
  const startsLine = isTyping && change.range.start.character === 0 && /^[a-z]$/.test(change.text);
  if (!startsLine || document.languageId !== "markdown") {
    return;
  }
  setTimeout(() => {
    if (isCursorOnNewKey(document)) {
      void commands.executeCommand("editor.action.triggerSuggest", { auto: true });
    }
  }, catchUpMs);
}

function isCursorOnNewKey(document: TextDocument): boolean {
  const editor = window.activeTextEditor;
  if (editor?.document !== document) {
    return false;
  }
  const { line } = editor.selection.active;
  const above = document.getText(new Range(0, 0, line, 0));
  const inFrontmatter = above.startsWith("---") && !above.includes("\n---");
  return inFrontmatter && /^[\w-]+$/.test(document.lineAt(line).text);
}
