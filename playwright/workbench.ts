// The built site under a sub-path of a plain server, and the page as a user handles it.

import { test as base, expect } from "@playwright/test";
import type { Locator, Page } from "@playwright/test";

import { serve } from "../web/tooling/serve.js";

export { expect };

declare global {
  interface Window {
    /** Every worker that the page has started and not terminated, with its name. */
    liveWorkers: Map<Worker, string>;
  }
}

export class Workbench {
  readonly editor: Locator;
  readonly problems: Locator;
  readonly questions: Locator;
  readonly answer: Locator;
  readonly headline: Locator;
  readonly status: Locator;
  readonly alert: Locator;
  readonly linkClaim: Locator;

  constructor(readonly page: Page) {
    this.editor = page.getByRole("textbox", { name: "Model text" });
    this.problems = page.getByRole("region", { name: "Problems" });
    this.questions = page.getByRole("list", { name: "Questions" }).locator(".question");
    this.answer = page.getByRole("article", { name: "Answer" });
    this.headline = this.answer.getByRole("heading", { level: 2 });
    this.status = page.getByRole("status", { name: "Checking" });
    this.alert = page.getByRole("banner").getByRole("alert");
    this.linkClaim = page.getByRole("status", { name: "The link's claim" });
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  section(name: string): Locator {
    return this.answer.getByRole("region", { name });
  }

  /** Waits until every question has its answer. */
  async settled(): Promise<void> {
    await expect(this.status).toContainText("asked");
  }

  question(words: string): Locator {
    return this.questions.filter({ hasText: words });
  }

  async select(words: string): Promise<void> {
    await this.question(words).click();
  }

  /** Drops a file on the editor. */
  async drop(name: string, content: string | Buffer): Promise<void> {
    await this.editor.evaluate(
      (target, file) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(file.bytes)], file.name));
        target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      },
      { name, bytes: [...Buffer.from(content)] },
    );
  }

  /** Drops a file, and waits for its answers. */
  async open(name: string, content: string | Buffer): Promise<void> {
    await this.drop(name, content);
    await expect(this.button(name)).toBeVisible();
    await this.settled();
  }

  async openExample(title: string): Promise<void> {
    await this.page.getByText("Examples").click();
    await this.page.getByRole("button", { name: title }).click();
    await this.settled();
  }

  /** Pastes over the whole text. */
  async write(text: string): Promise<void> {
    await this.editor.click();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.editor.evaluate((target, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      // Firefox empties the data of a `ClipboardEvent` that a script makes.
      target.dispatchEvent(Object.assign(new Event("paste", { bubbles: true, cancelable: true }), { clipboardData }));
    }, text);
  }

  async ask(kind: string, fields: Record<string, string>): Promise<void> {
    await this.button("Ask your own…").click();
    const form = this.page.getByRole("form", { name: "Your question" });
    await form.getByRole("combobox", { name: "Question" }).selectOption(kind);
    for (const [name, text] of Object.entries(fields)) {
      const named = { name, exact: true };
      await form.getByRole("textbox", named).or(form.getByRole("combobox", named)).fill(text);
    }
    await this.button("Ask").click();
    await this.button("Close").click();
  }

  async share(): Promise<string> {
    await this.button("Share").click();
    return this.page.getByRole("textbox", { name: "Link" }).inputValue();
  }

  /** Ends the workers of a role behind the page's back, as the browser may. */
  async kill(role: "coordinator" | "runner"): Promise<void> {
    await this.page.evaluate((prefix) => {
      for (const [worker, name] of window.liveWorkers) if (name.startsWith(prefix)) worker.terminate();
    }, role);
  }

  countWorkers(): Promise<number> {
    return this.page.evaluate(() => window.liveWorkers.size);
  }
}

/** Takes the errors that a test has caused on purpose off its faults. */
export function excuse(faults: string[], caused: RegExp | string): void {
  const isCaused = (fault: string) => (typeof caused === "string" ? fault.includes(caused) : caused.test(fault));
  faults.splice(0, Infinity, ...faults.filter((fault) => !isCaused(fault)));
}

function instrument(): void {
  addEventListener("securitypolicyviolation", (event) => {
    console.error(`${event.blockedURI} breaks ${event.violatedDirective}`);
  });
  window.liveWorkers = new Map();
  window.Worker = class extends Worker {
    constructor(address: string | URL, options?: WorkerOptions) {
      super(address, options);
      window.liveWorkers.set(this, options?.name ?? "");
    }

    override terminate(): void {
      window.liveWorkers.delete(this);
      super.terminate();
    }
  };
}

interface Fixtures {
  /** Errors on the console, breaches of the content security policy and requests to other origins. Any fails the test. */
  faults: string[];
  /** Opens an address in a fresh browser context. */
  visit: (url: string) => Promise<Workbench>;
  /** The page as a newcomer finds it, with its first answers in. */
  bench: Workbench;
}

export const test = base.extend<Fixtures, { site: string }>({
  site: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const { url, close } = await serve({ base: "/some/sub-path/" });
      await use(url);
      close();
    },
    { scope: "worker" },
  ],
  // oxlint-disable-next-line no-empty-pattern -- as above
  faults: async ({}, use) => {
    const faults: string[] = [];
    await use(faults);
    expect(faults).toEqual([]);
  },
  visit: async ({ browser, site, faults }, use) => {
    await use(async (url) => {
      const context = await browser.newContext();
      await context.addInitScript(instrument);
      context.on("request", (request) => {
        const address = request.url();
        if (!address.startsWith(site) && !/^(blob|data):/.test(address)) faults.push(`requested ${address}`);
      });
      const page = await context.newPage();
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      page.on("pageerror", (error) => faults.push(error.message));
      await page.goto(url);
      return new Workbench(page);
    });
    await Promise.all(browser.contexts().map((context) => context.close()));
  },
  bench: async ({ visit, site }, use) => {
    const bench = await visit(site);
    await bench.settled();
    await use(bench);
  },
  page: ({ bench }, use) => use(bench.page),
});
