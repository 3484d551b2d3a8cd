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
 * A family's member: its SysML text, and the element to ask about.
 * @param {string} name such as `lost_update 3`
 * @param {"dev" | "release"} profile
 * @returns {{ text: string, subject: string }}
 */
export function family(name, profile = "dev") {
  return askBench(profile, ["model", ...name.split(" ")]);
}
