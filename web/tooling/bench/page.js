// Times what a visitor waits for, and weighs what is fetched before the first verdict.

import { existsSync, readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";

import { StepFailed, root, say } from "../shell.js";
import { ROUNDS, inChromium } from "./browser.js";

/** @typedef {import("playwright-core").Page} Page */

/** The page's own wait for typing to end. */
const TYPING_PAUSE_MS = 250;
const MACHINES = 36;

export async function timePage() {
  say("Timing the workbench in Chromium");
  /** @type {Record<string, number>} */
  const table = {};
  /** @type {(name: string, figure: number) => void} */
  const keepBest = (name, figure) => void (table[name] = Math.min(table[name] ?? Infinity, Math.round(figure)));
  const apollo = path.join(process.env.ASSAY_CORPUS ?? path.join(root, "../shared/corpus"), "apollo");
  const machine = await inChromium(async (open, visit) => {
    for (let round = 0; round < ROUNDS; round++) {
      const { milliseconds, bytes } = await firstVisit(visit);
      keepBest("first verdict, ms", milliseconds);
      keepBest("fetched before it, gzipped kB", bytes / 1000);
      const text = longModel();
      keepBest(`verdicts after a keystroke in ${text.split("\n").length} lines, ms after the pause`, await keystroke(await open(text)));
      if (existsSync(apollo)) keepBest("Apollo 11 loaded and answered, ms", await load(await open(""), apollo));
    }
  });
  say(`Best of ${ROUNDS}, on ${machine}`);
  console.table(table);
}

/** @param {import("./browser.js").Visit} visit */
async function firstVisit(visit) {
  /** @type {{ address: string, at: number }[]} */
  const requests = [];
  const page = await visit(async (fresh) => {
    fresh.context().on("requestfinished", (request) => requests.push({ address: request.url(), at: request.timing().startTime }));
    await fresh.addInitScript(() => {
      const look = () => document.querySelector(".question")?.textContent.includes("violated") && performance.mark("verdict");
      new MutationObserver(look).observe(document, { characterData: true, childList: true, subtree: true });
    });
  });
  await page.locator(".status", { hasText: "asked" }).waitFor();
  const [origin, milliseconds] = await page.evaluate(() => [performance.timeOrigin, performance.getEntriesByName("verdict")[0].startTime]);
  await page.close();
  const early = requests.filter(({ address, at }) => address.startsWith("http") && at < origin + milliseconds);
  const files = new Set(early.map(({ address }) => new URL(address).pathname.slice(1) || "index.html"));
  const sizes = [...files].map((file) => gzipSync(readFileSync(path.join(root, "dist", file))).length);
  return { milliseconds, bytes: sizes.reduce((sum, size) => sum + size) };
}

/** Machines that each count to 9, and assert that they stay under the limit on the last line. */
function longModel() {
  const machines = Array.from({ length: MACHINES }, (_, number) => `
    state def Lamp${number} {
        attribute presses : Integer := 0;
        assert constraint few { presses < limit }
        entry; then dark;
        state dark;
        state lit;
        transition first dark accept Press
            if presses < 9
            do assign presses := presses + 1
            then lit;
        transition first lit accept Press then dark;
    }
`);
  return `private import ScalarValues::*;\nitem def Press;\n${machines.join("")}attribute limit : Integer = 1;`;
}

/**
 * Turns the limit into 10, which mends every machine.
 * @param {Page} page
 */
async function keystroke(page) {
  await page.getByRole("textbox", { name: "Model text" }).click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.press("ArrowLeft");
  const milliseconds = await timeUntil(page, "keydown", () => page.keyboard.press("0"));
  if ((await page.locator(".question", { hasText: "holds" }).count()) !== MACHINES) throw new StepFailed("The edit gave wrong verdicts.");
  await page.close();
  return milliseconds - TYPING_PAUSE_MS;
}

/**
 * Until every question that the model states has its answer.
 * @param {Page} page
 * @param {string} folder
 */
async function load(page, folder) {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".sysml"));
  const pick = () => page.locator("input[name=files]").setInputFiles(files.map((name) => path.join(folder, name)));
  const milliseconds = await timeUntil(page, "change", pick);
  await page.close();
  return milliseconds;
}

/**
 * The milliseconds from the event that `act` causes until all is answered again.
 * @param {Page} page
 * @param {string} event
 * @param {() => Promise<void>} act
 */
async function timeUntil(page, event, act) {
  const timer = await page.locator(".status").evaluateHandle((status, type) => {
    let started = 0;
    addEventListener(type, () => (started = performance.now()), { capture: true, once: true });
    /** @type {Promise<number>} */
    const elapsed = new Promise((done) => {
      const look = () => started && status.textContent.includes("asked") && done(performance.now() - started);
      new MutationObserver(look).observe(status, { characterData: true, childList: true, subtree: true });
    });
    return { elapsed };
  }, event);
  await act();
  return timer.evaluate(({ elapsed }) => elapsed);
}
