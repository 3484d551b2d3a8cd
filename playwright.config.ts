import { defineConfig } from "@playwright/test";

import { FIREFOX_DOWNLOADS } from "./playwright/downloads.ts";

// The set-up names the system's browsers. Without them, Playwright uses those that it fetched.
const { ASSAY_CHROMIUM, ASSAY_FIREFOX, CI } = process.env;

export default defineConfig({
  testDir: "playwright",
  forbidOnly: Boolean(CI),
  reporter: "list",
  workers: 1,
  // These only end a test that hangs. No test measures speed.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  // A service worker would hide requests from the tests that watch or break them.
  use: { viewport: { width: 1360, height: 900 }, serviceWorkers: "block" },
  projects: [
    { name: "chromium", use: { browserName: "chromium", launchOptions: { executablePath: ASSAY_CHROMIUM } } },
    {
      name: "firefox",
      use: {
        browserName: "firefox",
        channel: ASSAY_FIREFOX && "moz-firefox",
        launchOptions: { executablePath: ASSAY_FIREFOX, downloadsPath: FIREFOX_DOWNLOADS },
      },
    },
  ],
});
