// The benchmark families, from the program in the tests crate that defines them.

import { output } from "./shell.js";

/**
 * What the benchmark program prints, as data.
 * @param {"dev" | "release"} profile
 * @param {string[]} args
 */
export function askBench(profile, args) {
  const program = ["--locked", "--profile", profile, "-p", "assay-tests", "--bin", "bench"];
  return JSON.parse(output(["cargo", "run", "--quiet", ...program, "--", ...args, "--json"]));
}

/**
 * The SysML text of a family's member.
 * @param {string} name such as `lost_update 3`
 * @param {"dev" | "release"} profile
 * @returns {string}
 */
export function family(name, profile = "dev") {
  return askBench(profile, ["model", ...name.split(" ")]).text;
}
