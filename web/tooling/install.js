// Builds and installs the command line as the README says, and has each copy answer.

import { mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";

import { StepFailed, executableName, output, built, root, run, say } from "./shell.js";

export function checkInstall() {
  say("Building the command line with the machine's own toolchain");
  run(["cargo", "build", "--release"]);
  expectAnswer(built("release", "assay"));
  install("a path", ["--path", path.join(root, "core/cli")]);
  install("the last commit, by its git URL", ["--git", pathToFileURL(root).href, "assay"]);
}

/**
 * @param {string} from
 * @param {string[]} source
 */
function install(from, source) {
  say(`Installing the command line into an empty folder, from ${from}`);
  const prefix = mkdtempSync(path.join(os.tmpdir(), "assay-install-"));
  try {
    run(["cargo", "install", "--locked", "--root", prefix, ...source]);
    expectAnswer(path.join(prefix, "bin", executableName("assay")));
  } finally {
    rmSync(prefix, { recursive: true });
  }
}

/** @param {string} program */
function expectAnswer(program) {
  const question = ["outcomes", "static/examples/lost_update.sysml", "--subject", "TicketOffice::SellTwo", "--json"];
  const [{ strength, outcomes }] = JSON.parse(output([program, ...question])).answers;
  if (strength !== "proved" || outcomes.length < 2) throw new StepFailed(`${program} does not find the lost update.`);
}
