// How a session is described.

import type { Session } from "./sessions-cli";

const lastSeconds = 5 * 60;
const longestName = 20; // The status bar drops what doesn't fit, and the countdown comes last.

export function isAboutToCompact({ idle }: Session): boolean {
  return idle.secondsLeft !== null && idle.secondsLeft <= lastSeconds && !idle.turnInFlight;
}

export function hasCompacted({ compacted }: Session): boolean {
  return compacted.idle === true;
}

export function hasLostHold({ hold }: Session): boolean {
  return hold.problem !== null;
}

/** For the status bar. */
export function summary({ name, idle, hold, text }: Session): string {
  const start = `${shortened(name)}: ${text.context}`;
  if (hold.active || idle.state === "compacted") {
    return `${start} · ${text.idle}`;
  }
  const isTimed = ["counting", "due"].includes(idle.state) && !idle.turnInFlight;
  return isTimed ? `${start} · idle compact ${text.idle}` : start;
}

function shortened(name: string): string {
  const letters = Array.from(new Intl.Segmenter().segment(name), ({ segment }) => segment);
  return letters.length > longestName ? `${letters.slice(0, longestName - 1).join("")}…` : name;
}

export function details(session: Session): string {
  const parts = [`context ${session.text.context}`, `idle compaction ${session.text.idle}`];
  if (hasCompacted(session)) {
    parts.push("cc-ls undo brings it back");
  }
  if (session.hold.problem !== null) {
    parts.push(`the hold and pins are not in force: ${session.hold.problem}`);
  }
  return parts.join(" · ");
}

/** Keeps VS Code from reading $(icon) or [a](command:link) in a name. */
export function plain(text: string): string {
  const inert = text.replace(/[$\]](?=\()/g, "$&\u200b");
  return inert.replace(/\p{Cc}+/gu, " ").trim();
}
