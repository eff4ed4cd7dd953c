// The server is told of unsaved text only in Claude Code's usual places. Its edits to any other
// file are for the text on disk, and would damage a text that differs.

import { type Uri, workspace, WorkspaceEdit } from "vscode";
import { isSynced } from "./files";

function hasUnseenText(uri: Uri): boolean {
  const document = workspace.textDocuments.find((open) => open.uri.toString() === uri.toString());
  return document !== undefined && document.isDirty && !isSynced(document);
}

export function refuseUnseen(edit: WorkspaceEdit): WorkspaceEdit {
  for (const [uri] of edit.entries()) {
    if (hasUnseenText(uri)) {
      throw new Error(`Save ${workspace.asRelativePath(uri)} first: it uses this name.`);
    }
  }
  return edit;
}

/** A rename edits such a file and then moves a folder, and the move must not edit it again. */
export function withoutUnseen(edit: WorkspaceEdit): WorkspaceEdit {
  const kept = new WorkspaceEdit();
  for (const [uri, edits] of edit.entries()) {
    if (!hasUnseenText(uri)) {
      kept.set(uri, edits);
    }
  }
  return kept;
}
