// Runs other programs from the project's root, and says what is being done.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";

export const root = path.resolve(import.meta.dirname, "../..");

/** A step that went wrong, in words for the user. */
export class StepFailed extends Error {}

/** @param {string} doing */
export function say(doing) {
  console.log(`\n==> ${doing}`);
}

/**
 * Runs a program with its output shown, and tells whether it succeeded.
 * @param {string[]} command
 * @param {Record<string, string>} [variables] added to the environment
 */
export function attempt([program, ...args], variables = {}) {
  const env = { ...process.env, ...variables };
  return spawnSync(program, args, { cwd: root, env, stdio: ["ignore", "inherit", "inherit"] }).status === 0;
}

/**
 * Runs a program that must succeed.
 * @param {string[]} command
 * @param {Record<string, string>} [variables] added to the environment
 */
export function run(command, variables) {
  if (!attempt(command, variables)) throw new StepFailed(`\`${command.join(" ")}\` failed.`);
}

/**
 * What a program prints, or nothing if it is missing or fails.
 * @param {string[]} command
 */
export function probe([program, ...args]) {
  const result = spawnSync(program, args, { cwd: root, encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

/**
 * What a program that must succeed prints.
 * @param {string[]} command
 */
export function output([program, ...args]) {
  const { status, stdout } = spawnSync(program, args, {
    cwd: root,
    encoding: "utf8",
    maxBuffer: Infinity,
    stdio: ["ignore", "pipe", "inherit"],
  });
  if (status !== 0) throw new StepFailed(`\`${program} ${args.join(" ")}\` failed.`);
  return stdout;
}

/** @param {string} program */
export function executableName(program) {
  return process.platform === "win32" ? `${program}.exe` : program;
}

/**
 * Where Cargo puts a program.
 * @param {"debug" | "release"} profile
 * @param {string} program
 */
export function built(profile, program) {
  const target = JSON.parse(output(["cargo", "metadata", "--format-version", "1", "--no-deps"])).target_directory;
  return path.join(target, profile, executableName(program));
}

/** @param {string} program */
export function findOnPath(program) {
  return (process.env.PATH ?? "")
    .split(path.delimiter)
    .map((folder) => path.join(folder, executableName(program)))
    .find((file) => existsSync(file));
}

/**
 * The command that runs npm. On Windows npm is no executable, so it goes through Node.
 * @param {string[]} args
 */
export function npm(...args) {
  const script = process.env.npm_execpath;
  return script ? [process.execPath, script, ...args] : ["npm", ...args];
}

/**
 * The command that runs a tool from the project's npm packages.
 * @param {string[]} args
 */
export function packaged(...args) {
  return npm("exec", "--no", "--", ...args);
}
