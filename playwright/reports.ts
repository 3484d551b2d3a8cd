// Whole reports, from the page and from the command line.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { deflateSync } from "node:zlib";

import { root } from "../web/tooling/shell.js";
import type { Workbench } from "./workbench.ts";

export interface Report {
  answers: { claim: string; strength: string; plan: { engine: string; status: string; reason?: string }[] }[];
  cost: { workers: number };
}

/** A question, as a link holds it. */
export interface Asked {
  question: { kind: string; subject: string; property?: string; options?: object };
  engine?: string;
  budget?: Record<string, number>;
}

const FILE = "model.sysml";

/** The fragment of a link to a model, and perhaps to a question about it. */
export function linkTo(text: string, asked?: Asked): string {
  const link = { files: [{ name: FILE, text }], asked: asked && { budget: {}, ...asked } };
  return `#v1.${deflateSync(JSON.stringify(link)).toString("base64url")}`;
}

/** Follows a link, and gives the report that the coordinator sends: on the link's question, or else on the model's own. */
export async function reportInPage(bench: Workbench, text: string, asked?: Asked): Promise<Report> {
  await bench.settled();
  const reports = await bench.page.evaluate(
    ([fragment, expected]) =>
      new Promise<string[]>((done) => {
        const finished: string[] = [];
        const [coordinator] = [...window.liveWorkers].find(([, name]) => name.startsWith("coordinator"))!;
        coordinator.addEventListener("message", ({ data }) => {
          const sent = data.ProcessOutput?.[1].Report;
          if (sent?.finished) finished[sent.inquiry] = sent.report;
          if (finished.flat().length === expected) done(finished.flat());
        });
        location.hash = fragment;
      }),
    [linkTo(text, asked), asked ? 2 : 1] as const,
  );
  return JSON.parse(reports.at(-1)!);
}

/** `ASSAY_CLI` names a binary that is already built. */
export function reportOfCli(text: string, args: string[]): Report {
  const folder = mkdtempSync(path.join(os.tmpdir(), "assay-"));
  const cargo = ["cargo", "run", "--quiet", "--locked", "--manifest-path", path.join(root, "core/cli/Cargo.toml"), "--"];
  const [program, ...first] = process.env.ASSAY_CLI ? [process.env.ASSAY_CLI] : cargo;
  try {
    writeFileSync(path.join(folder, FILE), text);
    const ran = spawnSync(program, [...first, ...args, FILE, "--json"], { cwd: folder, encoding: "utf8", maxBuffer: Infinity });
    if (!ran.stdout) throw new Error(`The command line printed no report: ${ran.error ?? ran.stderr}`);
    return JSON.parse(ran.stdout);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function withoutCost(report: Report): object {
  return { ...report, cost: undefined };
}
