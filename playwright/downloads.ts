// The files that the page saves.

import { mkdirSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import path from "node:path";

import { expect } from "@playwright/test";
import type { Locator } from "@playwright/test";

/** Playwright hears of no download from a stock Firefox, so the tests watch the folder that it saves to. */
export const FIREFOX_DOWNLOADS = path.join(import.meta.dirname, `../test-results/downloads-${process.pid}`);

export interface Saved {
  name: string;
  bytes: Buffer;
  text: string;
}

/** The file that a click on a button saves. */
export async function saved(button: Locator): Promise<Saved> {
  const isFirefox = button.page().context().browser()?.browserType().name() === "firefox";
  const { name, file } = await (isFirefox ? fromFolder(button) : fromEvent(button));
  const bytes = readFileSync(file);
  rmSync(file);
  return { name, bytes, text: bytes.toString() };
}

async function fromEvent(button: Locator) {
  const [download] = await Promise.all([button.page().waitForEvent("download"), button.click()]);
  return { name: download.suggestedFilename(), file: await download.path() };
}

async function fromFolder(button: Locator) {
  mkdirSync(FIREFOX_DOWNLOADS, { recursive: true });
  await button.click();
  // A file is empty until its `.part` takes its place.
  const isWhole = (name: string) => !name.endsWith(".part") && statSync(path.join(FIREFOX_DOWNLOADS, name)).size > 0;
  await expect.poll(() => readdirSync(FIREFOX_DOWNLOADS).map(isWhole)).toEqual([true]);
  const [name] = readdirSync(FIREFOX_DOWNLOADS);
  return { name, file: path.join(FIREFOX_DOWNLOADS, name) };
}
