// The form for a question of the user's own, as a user fills it in.

import type { Locator, Page } from "@playwright/test";

export class QuestionForm {
  readonly form: Locator;
  readonly fault: Locator;

  constructor(readonly page: Page) {
    this.form = page.getByRole("form", { name: "Your question" });
    this.fault = this.form.getByRole("alert");
  }

  static async open(page: Page, fields: Record<string, string> = {}): Promise<QuestionForm> {
    await page.getByRole("button", { name: "Ask your own…" }).click();
    const form = new QuestionForm(page);
    await form.enter(fields);
    return form;
  }

  field(name: string): Locator {
    const named = { name, exact: true };
    return this.form.getByRole("textbox", named).or(this.form.getByRole("combobox", named));
  }

  /** Types into each field, or picks from its menu. */
  async enter(fields: Record<string, string>): Promise<void> {
    for (const [name, value] of Object.entries(fields)) {
      const isMenu = await this.field(name).evaluate((field) => field instanceof HTMLSelectElement);
      await (isMenu ? this.field(name).selectOption(value) : this.field(name).fill(value));
    }
  }

  async press(name: string): Promise<void> {
    await this.form.getByRole("button", { name, exact: true }).click();
  }

  async askAndClose(): Promise<void> {
    await this.press("Ask");
    await this.press("Close");
  }
}
