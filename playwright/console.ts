// Asks in the page's console and on the command line, in the same words.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";

import type { Locator } from "@playwright/test";

import { saved } from "./downloads.ts";
import { root } from "../web/tooling/shell.js";
import { expect } from "./workbench.ts";
import type { Workbench } from "./workbench.ts";

export interface Report {
  answers: {
    claim: string;
    strength: string;
    plan: { engine: string; status: string; reason?: string }[];
    values?: Record<string, { text: string; number?: number; unit?: string }>;
  }[];
  cost: { workers: number };
}

/** The name under which the command line reads a model. Reports are alike only if the page's file has it too. */
export const FILE = "model.sysml";

/** Types a line, and gives the place of the reply. */
export async function type(bench: Workbench, line: string): Promise<Locator> {
  const prompt = bench.page.getByRole("textbox", { name: "Console line" });
  if (!(await prompt.isVisible())) await bench.button("Console").click();
  await prompt.fill(line);
  await prompt.press("Enter");
  return bench.page.getByRole("log", { name: "Transcript" }).locator(".said").last();
}

/** Asks in the console, and saves the report. */
export async function reportInPage(bench: Workbench, line: string): Promise<Report> {
  await bench.settled();
  const save = (await type(bench, line)).getByRole("button", { name: "Save the report" });
  await expect(save).toBeVisible();
  return JSON.parse((await saved(save)).text);
}

/** No word of the line may hold a space. `ASSAY_CLI` names a binary that is already built. */
export function reportOfCli(text: string | Buffer, line: string): Report {
  const folder = mkdtempSync(path.join(os.tmpdir(), "assay-"));
  const cargo = ["cargo", "run", "--quiet", "--locked", "--manifest-path", path.join(root, "core/cli/Cargo.toml"), "--"];
  const [program, ...args] = [...(process.env.ASSAY_CLI ? [process.env.ASSAY_CLI] : cargo), ...line.split(" ")];
  try {
    writeFileSync(path.join(folder, FILE), text);
    const ran = spawnSync(program, [...args, FILE, "--json"], { cwd: folder, encoding: "utf8", maxBuffer: Infinity });
    if (!ran.stdout) throw new Error(`The command line printed no report: ${ran.error ?? ran.stderr}`);
    return JSON.parse(ran.stdout);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function withoutCost(report: Report): object {
  return { ...report, cost: undefined };
}
