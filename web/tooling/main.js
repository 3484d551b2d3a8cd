// The project's commands, as `package.json` names them.

import { compareJobs } from "./bench/jobs.js";
import { timePage } from "./bench/page.js";
import { compareWithPeers } from "./bench/peers.js";
import { conform, testInWasm } from "./conform.js";
import { checkInstall } from "./install.js";
import { buildPackage } from "./package.js";
import { serve } from "./serve.js";
import { FOR_BROWSER, setUpBrowser, setUpBuild, setUpZ3 } from "./setup.js";
import { StepFailed, packaged, run, say } from "./shell.js";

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
  say("Linting the page, the workers and the JavaScript package");
  const crates = ["-p", "assay-web", "-p", "assay-workers", "-p", "assay-package"];
  run(["cargo", "clippy", ...FOR_BROWSER, ...crates, ...DENY_WARNINGS]);
}

function test() {
  setUpBuild();
  setUpZ3();
  setUpBrowser("chromium");
  lint();
  say("Running the Rust tests");
  run(["cargo", "test", "--locked"]);
  say("Running the wasm tests");
  testInWasm("debug", ["--models", "200"]);
  build();
  say("Testing the site in Chromium");
  run(packaged("playwright", "test", "--project", "chromium"));
}

async function testFull() {
  // These come before the set-up, which may put another toolchain first on PATH.
  checkInstall();
  setUpZ3();
  say("Running the searches of a million states");
  run(["cargo", "test", "--locked", "--release", "-p", "assay-tests"], { ASSAY_FULL: "1" });
  say("Comparing random models with SPIN");
  conform(["spin", "--models", "160"]);
  test();
  const tarball = await buildPackage();
  say("Running the page's slow tests, and those of the JavaScript package");
  run(packaged("playwright", "test", "--project", "chromium", "--grep", "@full"), { ASSAY_FULL: "1", ASSAY_TARBALL: tarball });
  setUpBrowser("firefox");
  say("Testing the site in Firefox");
  run(packaged("playwright", "test", "--project", "firefox"));
}

/** Runs the parts of the benchmark that are named, or else all. */
async function bench() {
  /** @type {Record<string, () => Promise<void>>} */
  const parts = { peers: compareWithPeers, jobs: compareJobs, page: timePage };
  const named = process.argv.length > 3 ? process.argv.slice(3) : Object.keys(parts);
  if (!named.every((name) => Object.hasOwn(parts, name))) {
    throw new StepFailed(`The benchmark has these parts: ${Object.keys(parts).join(", ")}.`);
  }
  build();
  setUpBrowser("chromium");
  for (const name of named) await parts[name]();
}

/** @type {Record<string, () => unknown>} */
const commands = { start, build, package: buildPackage, test, "test-full": testFull, bench, conform: () => conform(process.argv.slice(3)) };

try {
  const command = commands[process.argv[2]];
  if (!command) throw new StepFailed(`Name one of these commands: ${Object.keys(commands).join(", ")}.`);
  await command();
} catch (error) {
  if (!(error instanceof StepFailed)) throw error;
  console.error(`\n${error.message}`);
  process.exitCode = 1;
}
