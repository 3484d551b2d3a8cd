// What a test checks of a view besides its text: what axe finds.

import path from "node:path";

import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import type { Page } from "@playwright/test";

/** Runs axe on the right pane in both themes. With `ASSAY_SCREENSHOTS` set to a folder, it also saves each there. */
export async function inspect(page: Page, name: string): Promise<void> {
  const folder = process.env.ASSAY_SCREENSHOTS;
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    if (folder) await page.screenshot({ path: path.join(folder, `${name}-${colorScheme}.png`) });
    const axe = new AxeBuilder({ page }).include(':is([aria-label="Questions and answers"], [aria-label="Stepper"])').setLegacyMode();
    // Only colours differ between the themes.
    const { violations } = await (colorScheme === "dark" ? axe.withRules("color-contrast") : axe).analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  }
}
