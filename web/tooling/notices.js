// The licences and notices of everything that the site and the JavaScript package distribute.

import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";

import { WASM } from "./setup.js";
import { output, root } from "./shell.js";

/** @typedef {{ name: string, version: string, licence: string, source: string, folder: string }} Component */

const PREFACE = `Assay is free software under the MIT or the Apache-2.0 licence, at your option.
It is distributed with the components below, each under its own licence.

The SysML v2 standard library (sysmlv2-stdlib) is under the Eclipse Public License 2.0. Our copy
is stripped of its documentation and indexed. Its unchanged source is in that crate, and at
https://github.com/Systems-Modeling/SysML-v2-Release.`;

const SITE_PREFACE = `${PREFACE}

elkjs is distributed unchanged, under the Eclipse Public License 2.0. Its source is at
https://github.com/kieler/elkjs and https://github.com/eclipse-elk/elk.

Z3 (z3-solver) is distributed unchanged, under the MIT licence. Its source is at
https://github.com/Z3Prover/z3.`;

export function siteNotices() {
  return notices(SITE_PREFACE, [...crates("assay-web", "assay-workers"), ...npmPackages()]);
}

export function packageNotices() {
  return notices(PREFACE, crates("assay-package"));
}

/**
 * The text of `notices.txt`. A licence text that several components share is printed once.
 * @param {string} preface
 * @param {Component[]} components
 */
function notices(preface, components) {
  const assay = { name: "Assay", version: "", licence: "MIT OR Apache-2.0", source: "", folder: root };
  /** @type {Map<string, string[]>} */
  const holders = new Map();
  for (const { name, folder } of [assay, ...components]) {
    for (const text of licenceTexts(folder)) holders.set(text, [...(holders.get(text) ?? []), name]);
  }
  const list = components.map(({ name, version, licence, source }) => `${name} ${version} (${licence}) ${source}`);
  const texts = [...holders].map(([text, names]) => `For ${names.join(", ")}:\n\n${text}`);
  return `${[preface, list.join("\n"), ...texts].join(`\n\n${"=".repeat(80)}\n\n`)}\n`;
}

/**
 * The crates that some of ours are built from. Build dependencies count, as the
 * standard library comes in through one.
 * @param {string[]} ours
 * @returns {Component[]}
 */
function crates(...ours) {
  const tree = ["cargo", "tree", "--locked", "--target", WASM, ...ours.flatMap((name) => ["-p", name])];
  const lines = output([...tree, "--edges", "normal,build,no-proc-macro", "--prefix", "none"]).split("\n");
  const used = new Set(lines.map((line) => line.split(" ", 2).join(" ")));
  /** @type {{ packages: Record<string, string>[] }} */
  const { packages } = JSON.parse(
    output(["cargo", "metadata", "--locked", "--format-version", "1", "--filter-platform", WASM]),
  );
  return packages
    .filter((crate) => crate.source && used.has(`${crate.name} v${crate.version}`))
    .map(({ name, version, license, repository, manifest_path }) => ({
      name,
      version,
      licence: license ?? "see its text below",
      source: repository ?? "",
      folder: path.dirname(manifest_path),
    }));
}

/** @returns {Component[]} */
function npmPackages() {
  /** @type {{ packages: Record<string, { version: string, license: string, dev?: boolean }> }} */
  const { packages } = JSON.parse(readFileSync(path.join(root, "package-lock.json"), "utf8"));
  return Object.entries(packages)
    .filter(([folder, { dev }]) => folder !== "" && !dev)
    .map(([folder, { version, license }]) => {
      const name = folder.replace(/.*node_modules\//, "");
      const source = `https://www.npmjs.com/package/${name}`;
      return { name, version, licence: license, source, folder: path.join(root, folder) };
    });
}

/** @param {string} folder */
function licenceTexts(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|notice|copying|copyright)/i.test(entry.name))
    .map((entry) => readFileSync(path.join(folder, entry.name), "utf8").trim());
}
