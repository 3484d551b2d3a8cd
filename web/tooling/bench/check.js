// Times `check` natively, in a Chromium worker and in SPIN, all in one run.

import { askBench, family } from "../families.js";
import { setUpSpin } from "../setup.js";
import { StepFailed, say } from "../shell.js";
import { ROUNDS, inChromium, rounded, timeToAnswer } from "./browser.js";

/** @typedef {{ name: string, states: number, seconds: number, spin_states: number, spin_seconds: number }} Row */

export async function compareWithSpin() {
  setUpSpin();
  say("Timing `check` natively, and SPIN's verifier");
  /** @type {Row[]} */
  const rows = askBench("release", ["time", "--rounds", String(ROUNDS)]);

  say("Timing `check` in the workbench, in Chromium");
  /** @type {Record<string, Record<string, number>>} */
  const table = {};
  const machine = await inChromium(async (open) => {
    for (const row of rows) {
      const times = [];
      for (let round = 0; round < ROUNDS; round++) times.push(await timeInPage(open, row));
      table[row.name] = figures(row, Math.min(...times));
    }
  });
  say(`Seconds to the verdict, best of ${ROUNDS}, on ${machine}`);
  console.table(table);
}

/**
 * @param {Row} row
 * @param {number} inBrowser
 */
function figures({ states, seconds, spin_states, spin_seconds }, inBrowser) {
  return {
    states,
    "SPIN's states": spin_states,
    SPIN: rounded(spin_seconds),
    native: rounded(seconds),
    browser: rounded(inBrowser),
    "native / SPIN": rounded(seconds / spin_seconds),
    "browser / SPIN": rounded(inBrowser / spin_seconds),
  };
}

/**
 * Times Search further from the click to the verdict.
 * @param {import("./browser.js").Open} open
 * @param {Row} row
 */
async function timeInPage(open, { name, states }) {
  const { text, subject } = family(name, "release");
  const page = await open(text);
  await page.locator(".question", { hasText: /^holds/, has: page.getByText(subject, { exact: true }) }).click();
  const seconds = await timeToAnswer(page.getByRole("button", { name: "Search further" }));

  const plan = await page.locator(".plan li").first().innerText();
  await page.close();
  if (!["check", `${states.toLocaleString("en")} states`, "holds (proved"].every((part) => plan.includes(part))) {
    throw new StepFailed(`In the browser, \`${name}\` gave another answer: ${plan}`);
  }
  return seconds;
}
