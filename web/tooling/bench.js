// Times `check` natively, in a Chromium worker and in SPIN, all in one run.

import os from "node:os";

import { askBench, family } from "./families.js";
import { serve } from "./serve.js";
import { StepFailed, say } from "./shell.js";

const ROUNDS = 3;

/** @typedef {{ name: string, states: number, seconds: number, spin_states: number, spin_seconds: number }} Row */

export async function compare() {
  say("Timing `check` natively, and SPIN's verifier");
  /** @type {Row[]} */
  const rows = askBench("release", ["time", "--rounds", String(ROUNDS)]);

  say("Timing `check` in the workbench, in Chromium");
  const { chromium } = await import("playwright-core");
  const browser = await chromium.launch({ executablePath: process.env.ASSAY_CHROMIUM });
  const site = await serve({});
  /** @type {Record<string, Record<string, number>>} */
  const table = {};
  try {
    for (const row of rows) {
      const times = [];
      for (let round = 0; round < ROUNDS; round++) times.push(await timeInPage(browser, site.url, row));
      table[row.name] = figures(row, Math.min(...times));
    }
  } finally {
    site.close();
    await browser.close();
  }
  say(`Seconds to the verdict, best of ${ROUNDS}, on ${os.cpus()[0].model} with Chromium ${browser.version()}`);
  console.table(table);
}

/**
 * @param {Row} row
 * @param {number} inBrowser
 */
function figures({ states, seconds, spin_states, spin_seconds }, inBrowser) {
  /** @param {number} figure */
  const rounded = (figure) => Number(figure.toFixed(2));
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
 * Opens the model as a user would, and times Search further from the click to the verdict.
 * @param {import("playwright-core").Browser} browser
 * @param {string} url
 * @param {Row} row
 */
async function timeInPage(browser, url, { name, states }) {
  const { text, subject } = family(name, "release");
  const page = await browser.newPage();
  page.setDefaultTimeout(300_000);
  await page.goto(url);
  const buffer = Buffer.from(text);
  await page.locator("input[type=file]").setInputFiles({ name: "bench.sysml", mimeType: "text/plain", buffer });
  await page.locator(".question", { hasText: /^holds/, has: page.getByText(subject, { exact: true }) }).click();
  await page.locator(".status", { hasText: "asked" }).waitFor();

  const milliseconds = await page.getByRole("button", { name: "Search further" }).evaluate((button) => {
    const status = /** @type {HTMLElement} */ (document.querySelector(".status"));
    const started = performance.now();
    return new Promise((done) => {
      const observer = new MutationObserver(() => status.innerText.includes("asked") && done(performance.now() - started));
      observer.observe(status, { characterData: true, childList: true, subtree: true });
      /** @type {HTMLElement} */ (button).click();
    });
  });

  const plan = await page.locator(".plan li").first().innerText();
  await page.close();
  if (!["check", `${states.toLocaleString("en")} states`, "holds (proved"].every((part) => plan.includes(part))) {
    throw new StepFailed(`In the browser, \`${name}\` gave another answer: ${plan}`);
  }
  return milliseconds / 1000;
}
