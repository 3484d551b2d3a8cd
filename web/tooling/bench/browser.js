// The built site in Chromium, for the benchmark.

import os from "node:os";

import { serve } from "../serve.js";

export const ROUNDS = 3;

/** @typedef {(text: string, query?: string) => Promise<import("playwright-core").Page>} Open */
/** @typedef {(prepare: (page: import("playwright-core").Page) => Promise<void>, query?: string) => ReturnType<Open>} Visit */

/**
 * Lends `measure` ways to open a model as a user would and to visit with an empty cache, and gives the machine's description.
 * @param {(open: Open, visit: Visit) => Promise<void>} measure
 */
export async function inChromium(measure) {
  const { chromium } = await import("playwright-core");
  const browser = await chromium.launch({ executablePath: process.env.ASSAY_CHROMIUM });
  const site = await serve({});
  /** @type {Visit} */
  const visit = async (prepare, query = "") => {
    const page = await browser.newPage();
    page.setDefaultTimeout(300_000);
    await prepare(page);
    await page.goto(site.url + query);
    return page;
  };
  /** @type {Open} */
  const open = async (text, query) => {
    const page = await visit(async () => {}, query);
    const file = { name: "bench.sysml", mimeType: "text/plain", buffer: Buffer.from(text) };
    await page.locator("input[name=files]").setInputFiles(file);
    await page.getByRole("button", { name: file.name, exact: true }).waitFor();
    await page.locator(".status", { hasText: "asked" }).waitFor();
    return page;
  };
  try {
    await measure(open, visit);
  } finally {
    site.close();
    await browser.close();
  }
  return `${os.availableParallelism()} cores of ${os.cpus()[0].model} with Chromium ${browser.version()}`;
}

/**
 * Types a command into the console, times it until all is answered, and closes the page.
 * @param {import("playwright-core").Page} page
 * @param {string} command
 */
export async function askInConsole(page, command) {
  await page.getByRole("button", { name: "Console" }).click();
  await page.getByRole("textbox", { name: "Console line" }).fill(command);
  /** @type {number} */
  const seconds = await page.locator(".prompt").evaluate((form) => {
    const status = /** @type {HTMLElement} */ (document.querySelector(".status"));
    const started = performance.now();
    return new Promise((done) => {
      const look = () => status.textContent.includes("asked") && done((performance.now() - started) / 1000);
      new MutationObserver(look).observe(status, { characterData: true, childList: true, subtree: true });
      /** @type {HTMLFormElement} */ (form).requestSubmit();
    });
  });
  const said = page.locator(".said", { hasText: "Show" });
  await said.first().waitFor();
  const answer = (await said.allInnerTexts()).join("\n");
  await page.close();
  return { seconds, answer };
}

/** @param {number} figure */
export function rounded(figure) {
  return figure < 100 ? Number(figure.toPrecision(3)) : Math.round(figure);
}
