// A witness and a face: it tells cc-ls what it sees, and shows or does what cc-ls answers. The rules are all there.
// No turn waits for cc-ls, and whatever fails here is dropped.
import type { EngineInterface, ModelUsage, Register, Timer } from "claude-code";
import { program } from "./program.ts";

const protocol = 1;
const glanceEveryMs = 2_000; // A rewind, another model or an edited setting raises no event on every release.
const reportEveryMs = 20_000; // Even when nothing changes, so that cc-ls knows the report to be current.
const idleCompactionWaitsMs = 5_000;
const programTakesMs = 30_000;

const commands = [
  {
    name: "hold",
    description: "Keep this session from compacting while idle",
    argumentHint: "[--for 8h | --until 9am | --off] [--warm]",
  },
  {
    name: "pin",
    description: "Give this session a note that outlives every compaction",
    argumentHint: "[note | --remove N | --clear]",
  },
];

interface Command {
  name: string;
  args: string;
}

/** An order to refresh the prompt cache, which lapses after withinMs. */
interface Refresh {
  id: number;
  prompt: string;
  withinMs: number;
}

interface Refreshed {
  id: number;
  reason: string;
  usage?: ModelUsage;
}

interface Answer {
  version: typeof protocol;
  output?: string;
  line?: string;
  notice?: string;
  refresh?: Refresh;
}

const registered = new Set<string>();
let timer: Timer | undefined;

let turn: string | undefined; // "running", or how the last one ended.
let skewAtTurn = skew();
let compactingAtRest: string | undefined; // The trigger.
let refreshed: Refreshed | undefined; // Until cc-ls has heard of it.

let looking = false;
let answering = false;
let lastGlance = "";
let lastReportAt = 0;
let shownLine: string | undefined;

/** Grows by the length of each sleep, which timers don't count. */
function skew(): number {
  return Date.now() - performance.now();
}

/** What costs nothing to ask. The figures of a running turn are in its transcript. */
async function glance($: EngineInterface): Promise<string> {
  const usage = turn === "running" ? undefined : await $.session.usage();
  const seen = [await $.session.id(), await $.session.model(), await $.settings.read(), usage];
  return JSON.stringify([seen, turn, compactingAtRest, refreshed]);
}

async function gather($: EngineInterface, at: number) {
  const witnessed = { at, turn, compactingAtRest, sleptMs: Math.round(skew() - skewAtTurn) };
  const { context, promptCache, rateLimits } = await $.session.usage({ breakdown: "summary" });
  const settings = await $.settings.read();
  return {
    ...witnessed,
    model: await $.session.model(),
    tokens: context.tokens,
    outputTokens: context.breakdown?.apiUsage?.output_tokens,
    contextSize: context.window,
    window: context.breakdown?.rawMaxTokens,
    windowSource: context.breakdown?.autocompactSource,
    threshold: context.breakdown?.autoCompactThreshold,
    autoCompactEnabled: context.breakdown?.isAutoCompactEnabled,
    idleCompaction: settings.idleCompaction,
    hasStatusLine: settings.statusLine !== undefined,
    promptCache,
    rateLimits,
  };
}

function isAnswer(value: unknown): value is Answer {
  return typeof value === "object" && value !== null && "version" in value && value.version === protocol;
}

/**
 * Returns what cc-ls prints, or nothing if it fails. Outside a terminal, the next prompt would wait
 * for a program that $.process.run had started.
 */
async function runProgram($: EngineInterface, input: string): Promise<string> {
  const child = $.process.spawn({ argv: [program, "hook"], input });
  const limit = $.clock.after(programTakesMs, () => {
    quietly(child.return({ code: null, signal: null })); // That ends the process, and the loop.
  });
  try {
    let stdout = "";
    let piece = await child.next();
    while (piece.done !== true) {
      stdout += piece.value.stream === "stdout" ? piece.value.text : "";
      piece = await child.next();
    }
    return piece.value.code === 0 ? stdout : "";
  } finally {
    limit.cancel();
  }
}

async function ask($: EngineInterface, command?: Command): Promise<Answer> {
  const at = Date.now();
  const told = refreshed;
  const event = {
    hook_event_name: "PluginReport",
    version: protocol,
    session_id: await $.session.id(),
    facts: await gather($, at).catch(() => undefined), // A command works without them.
    refreshed: told,
    command,
  };
  const stdout = await runProgram($, JSON.stringify(event));
  const answer: unknown = stdout.startsWith("{") ? JSON.parse(stdout) : undefined;
  if (!isAnswer(answer)) {
    throw new Error("it failed, or is of another version");
  }
  if (refreshed === told) {
    refreshed = undefined;
  }
  show($, answer.line);
  if (answer.notice !== undefined) {
    quietly(notify($, answer.notice));
  }
  if (answer.refresh !== undefined) {
    quietly(refresh($, answer.refresh, at));
  }
  return answer;
}

function quietly(work: Promise<unknown>): void {
  work.catch(() => undefined);
}

function show($: EngineInterface, line: string | undefined): void {
  if (line !== shownLine) {
    shownLine = line;
    $.ui.status(line);
  }
}

async function notify($: EngineInterface, notice: string): Promise<void> {
  await $.ui.notify(notice, { title: "cc-ls" });
}

async function refresh($: EngineInterface, order: Refresh, askedAt: number): Promise<void> {
  const left = askedAt + order.withinMs - Date.now();
  if (left <= 0) {
    refreshed = { id: order.id, reason: "too-late" };
    return;
  }
  const lapse = new AbortController(); // Else the client might go on retrying until the cache is cold.
  const lapsing = $.clock.after(left, () => {
    lapse.abort();
  });
  try {
    const result = await $.model.fork({ prompt: order.prompt }, { signal: lapse.signal });
    const usage = "usage" in result ? result.usage : undefined;
    refreshed = { id: order.id, reason: result.isAnswered ? "answered" : result.reason, usage };
  } catch {
    refreshed = { id: order.id, reason: "refused" };
  }
  lapsing.cancel();
}

async function report($: EngineInterface): Promise<void> {
  lastReportAt = Date.now();
  try {
    await ask($);
    answering = true;
  } catch {
    answering = false;
    show($, undefined);
  }
}

async function look($: EngineInterface): Promise<void> {
  if (looking) {
    return;
  }
  looking = true;
  try {
    const seen = await glance($);
    if (seen !== lastGlance || Math.abs(Date.now() - lastReportAt) >= reportEveryMs) {
      lastGlance = seen;
      await report($);
    }
  } finally {
    looking = false;
  }
}

function noteTurn($: EngineInterface, state: string): void {
  turn = state;
  skewAtTurn = skew();
  quietly(look($));
}

/** Lets cc-ls know whose compaction this is before the client runs its PreCompact hook. */
async function announceCompaction($: EngineInterface): Promise<void> {
  if (answering) {
    await Promise.race([report($), $.clock.sleep(idleCompactionWaitsMs)]);
  }
}

async function registerCommands($: EngineInterface): Promise<void> {
  const existing = await $.command.list();
  for (const command of commands) {
    // After a reload, our own may still be listed.
    const namesakes = existing.filter(({ name }) => name === command.name);
    const isTaken = namesakes.some(({ description }) => description !== command.description);
    if (!isTaken) {
      await $.command.register({ ...command, immediate: true });
      registered.add(command.name);
    }
  }
}

/** The user may have made a command of that name since the session began. */
async function isOurs($: EngineInterface, name: string): Promise<boolean> {
  const existing = await $.command.list();
  return registered.has(name) && !existing.some((command) => command.name === name && command.source !== "plugin");
}

async function run($: EngineInterface, command: Command): Promise<string | undefined> {
  try {
    return (await ask($, command)).output;
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    return `/${command.name} got no answer from ${program}: ${cause}. Run cc-ls install, and then /reload-plugins.`;
  }
}

export const register: Register = (on) => {
  on("session.start", async ($, event, next) => {
    await registerCommands($).catch(() => undefined);
    timer?.cancel();
    timer = $.clock.every(glanceEveryMs, () => {
      quietly(look($));
    });
    return next(event);
  });

  on("command.run", { command: ["hold", "pin"] }, async ($, event, next) => {
    if (!(await isOurs($, event.command))) {
      return next(event);
    }
    return { text: await run($, { name: event.command, args: event.args }), isTextDisplayOnly: true };
  });

  on("turn.start", ($, event, next) => {
    if (event.agentId === undefined) {
      noteTurn($, "running");
    }
    return next(event);
  });

  on("turn.complete", ($, event, next) => {
    if (event.agentId === undefined) {
      noteTurn($, event.reason);
    }
    return next(event);
  });

  on("session.compact", async ($, event, next) => {
    if (event.agentId !== undefined || turn === "running") {
      return next(event);
    }
    compactingAtRest = event.trigger;
    try {
      if (event.trigger !== "manual") {
        await announceCompaction($).catch(() => undefined);
      }
      return await next(event);
    } finally {
      compactingAtRest = undefined;
    }
  });
};
