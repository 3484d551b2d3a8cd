// Holds Assay to itself and to its peers, on random models.

import { mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";

import { FOR_BROWSER, setUpBuild, setUpProgram, setUpZ3 } from "./setup.js";
import { built, run } from "./shell.js";

/**
 * Runs the workers' tests in Node, where they must also give the native reports of some random models.
 * @param {"debug" | "release"} profile in which `conform` has been built
 * @param {string[]} models the options that choose them
 */
export function testInWasm(profile, models) {
  const folder = mkdtempSync(path.join(os.tmpdir(), "assay-record-"));
  const record = path.join(folder, "answers.jsonl");
  try {
    run([built(profile, "conform"), "record", record, ...models]);
    run(["cargo", "test", ...FOR_BROWSER, "-p", "assay-workers", "--", "--nocapture"], { ASSAY_RECORD: record });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** @param {string[]} words a subcommand of the program `conform`, or `wasm`, and its options */
export function conform([part = "help", ...options]) {
  run(["cargo", "build", "--locked", "--release", "-p", "assay-tests", "--bin", "conform"]);
  if (part === "wasm") {
    setUpBuild();
    return testInWasm("release", options);
  }
  if (part === "solver") setUpZ3();
  if (part === "spin" || part === "opensysml") setUpProgram("spin");
  run([built("release", "conform"), part, ...options]);
}
