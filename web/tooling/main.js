// The project's commands, as `package.json` names them.

import { mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";

import { compareWithSpin } from "./bench/check.js";
import { compareJobs } from "./bench/jobs.js";
import { serve } from "./serve.js";
import { WASM, setUpBrowser, setUpBuild, setUpZ3 } from "./setup.js";
import { StepFailed, executableName, packaged, releasedCli, root, run, say } from "./shell.js";

const FOR_BROWSER = ["--locked", "--profile", "wasm", "--target", WASM];
const DENY_WARNINGS = ["--all-targets", "--", "-D", "warnings"];

function build() {
  setUpBuild();
  say("Building the site into dist/");
  // Trunk runs Cargo offline.
  run(["cargo", "fetch", "--locked"]);
  run(["trunk", "build"]);
}

async function start() {
  build();
  const { url } = await serve({ port: Number(process.env.PORT ?? 8080) });
  say(`The workbench is at ${url} (Ctrl+C stops it)`);
}

function lint() {
  say("Checking the format of the Rust code");
  run(["cargo", "fmt", "--all", "--check"]);
  say("Linting and type-checking JavaScript and TypeScript");
  run(packaged("oxlint", "--deny-warnings"));
  run(packaged("tsc"));
  say("Linting the native code");
  run(["cargo", "clippy", "--locked", ...DENY_WARNINGS]);
  say("Linting the page and the workers");
  run(["cargo", "clippy", ...FOR_BROWSER, "-p", "assay-web", "-p", "assay-workers", ...DENY_WARNINGS]);
}

function test() {
  setUpBuild();
  setUpZ3();
  setUpBrowser("chromium");
  lint();
  say("Running the Rust tests");
  run(["cargo", "test", "--locked"]);
  say("Running the wasm tests");
  run(["cargo", "test", ...FOR_BROWSER, "-p", "assay-workers"]);
  build();
  say("Testing the site in Chromium");
  run(packaged("playwright", "test", "--project", "chromium"));
}

/** Builds and installs the command line as the README says, and has each copy answer. */
function checkInstall() {
  const example = "static/examples/door.sysml";
  say("Building the command line with the machine's own toolchain");
  run(["cargo", "build", "--release"]);
  run([releasedCli(), "validate", example]);

  say("Installing the command line into an empty folder");
  const prefix = mkdtempSync(path.join(os.tmpdir(), "assay-install-"));
  try {
    run(["cargo", "install", "--locked", "--path", path.join(root, "core/cli"), "--root", prefix]);
    run([path.join(prefix, "bin", executableName("assay")), "validate", example]);
  } finally {
    rmSync(prefix, { recursive: true });
  }
}

function testFull() {
  // These come before the set-up, which may put another toolchain first on PATH.
  checkInstall();
  setUpZ3();
  say("Running the searches of a million states");
  run(["cargo", "test", "--locked", "--release", "-p", "assay-tests"], { ASSAY_FULL: "1" });
  test();
  say("Running the page's slow tests");
  run(packaged("playwright", "test", "--project", "chromium", "--grep", "@full"), { ASSAY_FULL: "1" });
  setUpBrowser("firefox");
  say("Testing the site in Firefox");
  run(packaged("playwright", "test", "--project", "firefox"));
}

/** Runs the parts of the benchmark that are named, or else all. */
async function bench() {
  /** @type {Record<string, () => Promise<void>>} */
  const parts = { check: compareWithSpin, jobs: compareJobs };
  const named = process.argv.length > 3 ? process.argv.slice(3) : Object.keys(parts);
  if (!named.every((name) => Object.hasOwn(parts, name))) {
    throw new StepFailed(`The benchmark has these parts: ${Object.keys(parts).join(", ")}.`);
  }
  build();
  setUpBrowser("chromium");
  for (const name of named) await parts[name]();
}

/** @type {Record<string, () => unknown>} */
const commands = { start, build, test, "test-full": testFull, bench };

try {
  const command = commands[process.argv[2]];
  if (!command) throw new StepFailed(`Name one of these commands: ${Object.keys(commands).join(", ")}.`);
  await command();
} catch (error) {
  if (!(error instanceof StepFailed)) throw error;
  console.error(`\n${error.message}`);
  process.exitCode = 1;
}
