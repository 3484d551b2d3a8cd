// Installs whatever a build or a test needs and the machine lacks.

import { existsSync, readFileSync, statSync } from "node:fs";
import os from "node:os";
import path from "node:path";

import { StepFailed, attempt, executableName, findOnPath, npm, packaged, probe, root, run, say } from "./shell.js";

export const WASM = "wasm32-unknown-unknown";
export const FOR_BROWSER = ["--locked", "--profile", "wasm", "--target", WASM];
const CONDA_RUST = "1.96.0";
const TRUNK = "0.21.14";
const WASM_PACK = "0.14.0";
const Z3 = "5.1.0.0";

const cache = path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), ".cache"), "assay");
const condaPrefix = path.join(cache, "conda");
const cargoPrefix = path.join(cache, "cargo");

/** Makes Rust for wasm32, Trunk, wasm-bindgen and the npm packages available to later commands. */
export function setUpBuild() {
  for (const prefix of [cargoPrefix, condaPrefix]) {
    process.env.PATH = path.join(prefix, "bin") + path.delimiter + process.env.PATH;
  }
  setUpRust();
  setUpCrate("trunk", "trunk", TRUNK, ["--locked"]);
  // The tool must be the very version of the library that the page is built with.
  const programs = ["--bin", "wasm-bindgen", "--bin", "wasm-bindgen-test-runner"];
  setUpCrate("wasm-bindgen", "wasm-bindgen-cli", lockedVersion("wasm-bindgen"), programs);
  setUpPackages();
}

/** After `setUpBuild`. */
export function setUpWasmPack() {
  if (!findOnPath("wasm-pack") && existsSync(condaPrefix)) {
    say(`Installing wasm-pack from conda-forge into ${condaPrefix}`);
    attempt(["micromamba", "install", "--yes", "--quiet", "--prefix", condaPrefix, "-c", "conda-forge", `wasm-pack=${WASM_PACK}`]);
  }
  setUpCrate("wasm-pack", "wasm-pack", WASM_PACK, ["--locked"]);
}

function hasWasmTarget() {
  const libraries = probe(["rustc", "--print", "target-libdir", "--target", WASM]);
  return libraries !== undefined && existsSync(libraries);
}

function setUpRust() {
  // conda-forge goes first, as it has Trunk ready-made.
  if (!hasWasmTarget() && findOnPath("micromamba")) {
    say(`Installing Rust ${CONDA_RUST} and Trunk from conda-forge into ${condaPrefix}`);
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM}=${CONDA_RUST}`, `trunk=${TRUNK}`];
    attempt(["micromamba", "create", "--yes", "--quiet", "--prefix", condaPrefix, "-c", "conda-forge", ...packages]);
  }
  if (!hasWasmTarget() && findOnPath("rustup")) {
    say(`Adding the ${WASM} target with rustup`);
    attempt(["rustup", "target", "add", WASM]);
  }
  if (!hasWasmTarget()) {
    throw new StepFailed(`Assay needs Rust with the ${WASM} target. Install Rust from https://rustup.rs and try again.`);
  }
}

/**
 * @param {string} program
 * @param {string} crate
 * @param {string} version
 * @param {string[]} options
 */
function setUpCrate(program, crate, version, options) {
  if (probe([program, "--version"])?.split(" ")[1] === version) return;
  say(`Compiling ${crate} ${version} into ${cargoPrefix}. This happens once, and takes a few minutes`);
  run(["cargo", "install", crate, "--version", version, "--debug", "--root", cargoPrefix, ...options]);
}

/** @param {string} crate */
function lockedVersion(crate) {
  const lock = readFileSync(path.join(root, "Cargo.lock"), "utf8");
  const version = new RegExp(`name = "${crate}"\\s+version = "(.+)"`).exec(lock)?.[1];
  if (!version) throw new StepFailed(`Cargo.lock does not name ${crate}.`);
  return version;
}

function setUpPackages() {
  /** @param {string} file */
  const changed = (file) => statSync(path.join(root, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (changed("node_modules/.package-lock.json") >= changed("package-lock.json")) return;
  say("Installing the npm packages");
  run(npm("ci", "--ignore-scripts", "--include=dev"));
}

/** Points `ASSAY_Z3` at the solver whose answers the tests expect. */
export function setUpZ3() {
  if (process.env.ASSAY_Z3) return;
  const folder = path.join(cache, `z3-${Z3}`);
  const z3 = path.join(folder, "bin", executableName("z3"));
  if (!existsSync(z3)) {
    say(`Installing Z3 ${Z3} from PyPI into ${folder}`);
    const python = findOnPath("python3") ?? "python";
    run([python, "-m", "pip", "install", "--quiet", "--upgrade", "--target", folder, `z3-solver==${Z3}`]);
  }
  process.env.ASSAY_Z3 = z3;
}

const BROWSERS = {
  chromium: { variable: "ASSAY_CHROMIUM", debian: "chromium" },
  firefox: { variable: "ASSAY_FIREFOX", debian: "firefox-esr" },
};

/**
 * Points the browser's variable at the system's browser, or else has Playwright fetch its own.
 * @param {keyof typeof BROWSERS} browser
 */
export function setUpBrowser(browser) {
  const { variable, debian } = BROWSERS[browser];
  if (process.env[variable]) return;
  const installed = findOnPath(debian) ?? installFromDebian(debian);
  if (installed) {
    process.env[variable] = installed;
  } else {
    say(`Fetching Playwright's ${browser}`);
    run(packaged("playwright", "install", browser));
  }
}

const HOMES = { spin: "https://spinroot.com", time: "https://www.gnu.org/software/time" };

/** @param {keyof typeof HOMES} name */
export function setUpProgram(name) {
  if (!(findOnPath(name) ?? installFromDebian(name))) throw new StepFailed(`This needs \`${name}\` on PATH. See ${HOMES[name]}.`);
}

/**
 * Installs a Debian package and finds the program of its name, where we are root on Debian.
 * @param {string} name
 */
function installFromDebian(name) {
  if (process.getuid?.() !== 0 || !findOnPath("apt-get")) return undefined;
  say(`Installing ${name} with apt-get`);
  attempt(["apt-get", "update", "-qq"]);
  attempt(["apt-get", "install", "-qq", "--no-install-recommends", name], { DEBIAN_FRONTEND: "noninteractive" });
  return findOnPath(name);
}
