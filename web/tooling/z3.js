// Where wasm Z3 comes from, and where the site keeps it.

import { cpSync, readFileSync, statSync } from "node:fs";
import path from "node:path";

import { root } from "./shell.js";

const source = path.join(root, "node_modules/z3-solver");

/**
 * Copies Z3 into a folder that is named by its version, so that it stays cached when Assay changes.
 * @param {string} site
 */
export function addZ3(site) {
  const folder = `z3-${JSON.parse(readFileSync(path.join(source, "package.json"), "utf8")).version}`;
  for (const file of ["z3-built.js", "z3-built.wasm"]) {
    cpSync(path.join(source, "build", file), path.join(site, folder, file));
  }
  return { folder, bytes: statSync(path.join(site, folder, "z3-built.wasm")).size };
}
