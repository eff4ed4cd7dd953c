// The npm package's two commands. Each starts the native program, which npm has installed as an
// optional dependency for this platform alone.
import { spawn } from "node:child_process";
import { constants } from "node:os";

/** The program's name. The bundler fills it in. */
declare const PROGRAM: string;

function fail(reason: string): never {
  console.error(`${PROGRAM}: ${reason}`);
  process.exit(2);
}

function findProgram(): string {
  const platform = `@cc-ls/${process.platform}-${process.arch}`;
  try {
    return require.resolve(`${platform}/bin/${PROGRAM}${process.platform === "win32" ? ".exe" : ""}`);
  } catch {
    return fail(
      `${platform} is not installed. Install cc-ls again, without --omit=optional. ` +
        "There are builds for Linux, macOS and Windows, on x64 and arm64.",
    );
  }
}

const child = spawn(findProgram(), process.argv.slice(2), { stdio: "inherit" });
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
  process.on(signal, () => child.kill(signal));
}
child.on("error", (error) => fail(error.message));
child.on("exit", (status, signal) => process.exit(signal ? 128 + constants.signals[signal] : status));
