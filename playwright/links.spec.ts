import { createHash } from "node:crypto";
import { deflateSync, inflateSync } from "node:zlib";

import { seriousViolations } from "./axe.ts";
import { saved } from "./downloads.ts";
import { CLASH, lamp } from "./models.ts";
import { Workbench, expect, test } from "./workbench.ts";

interface Claimed {
  claim: string;
  strength: string;
  witness?: { schedule: string };
}

interface Content {
  asked: { claimed: Claimed; budget: Record<string, number> };
}

/** As `docs/links.md` describes. */
function read(link: string): Content {
  return JSON.parse(inflateSync(Buffer.from(link.split("#v1.")[1], "base64url")).toString());
}

function rewrite(link: string, change: (content: Content) => unknown): string {
  const content = read(link);
  change(content);
  return `${link.split("#")[0]}#v1.${deflateSync(JSON.stringify(content)).toString("base64url")}`;
}

function forge(link: string, change: (claimed: Claimed) => Claimed): string {
  return rewrite(link, ({ asked }) => (asked.claimed = change(asked.claimed)));
}

test("a link gives the same verdict in a fresh browser, which confirms it", async ({ bench, visit }) => {
  await bench.open("lamp.sysml", lamp(3, 9));
  await bench.ask("holds", { Subject: "Lamp::Switch", Property: "presses < 2" });
  await expect(bench.answer).toContainText("violated (witnessed");
  const sentence = await bench.headline.innerText();

  const other = await visit(await bench.share());
  await expect(other.linkClaim).toContainText(/claims: violated \(witnessed\)\. Confirmed.*its witness replays/);
  await expect(other.headline).toHaveText(sentence);
  await expect(other.editor).toContainText("presses < 9");

  await other.write(lamp(1, 9));
  await expect(other.linkClaim).toBeEmpty();
  await expect(other.question("presses < 2")).toContainText("holds");
  expect(other.page.url()).not.toContain("#");
});

test("a link to a deeper search searches as deep, but only after a click", async ({ bench, visit }) => {
  await bench.open("lamp.sysml", lamp(40_000, 40_001));
  await bench.select("few");
  await bench.button("Search further").click();
  await expect(bench.answer).toContainText("holds (proved");
  const other = await visit(await bench.share());
  await expect(other.linkClaim).toContainText(/claims: holds \(proved\)\. Not yet checked.*5,000,000 states/);
  await expect(other.answer).toContainText("holds (bounded");
  expect(await seriousViolations(other.page)).toEqual([]);
  await other.button("Run the link's search").click();
  await expect(other.linkClaim).toContainText("claims: holds (proved). Confirmed");
  await expect(other.answer).toContainText("holds (proved");
});

test("a link with a large budget needs no click where a small one settles it", async ({ bench, visit }) => {
  const link = rewrite(await bench.share(), ({ asked }) => (asked.budget.states = 4_000_000_000));
  const other = await visit(link);
  await expect(other.linkClaim).toContainText("claims: violated (witnessed). Confirmed");
  expect(read(await other.share()).asked.budget.states).toBe(50_000);
});

test("a link gets no solver, no more workers and no budget for its question without a click", async ({ bench, page, site }) => {
  await bench.open("both.sysml", lamp(40_000, 40_001) + CLASH);
  await bench.select("few");
  const workers = page.getByRole("combobox", { name: "Workers" });
  const usual = await workers.inputValue();
  const greedy = rewrite(await bench.share(), ({ asked }) => {
    for (const name of Object.keys(asked.budget)) asked.budget[name] = 4_000_000_000;
    Object.assign(asked, { engine: "all", claimed: { claim: "holds", strength: "proved" } });
  });
  const requested: string[] = [];
  page.context().on("request", (request) => requested.push(request.url()));
  await page.goto(greedy.replace(site, `${site}?jobs=16`));
  await expect(bench.linkClaim).toContainText(/Not yet checked.*4,000,000,000 states.*1024 MiB, and may download the solver/);
  await expect(bench.answer).toContainText("holds (bounded");
  await expect(workers).toHaveValue(usual);
  expect(requested.filter((address) => address.includes("z3-built"))).toEqual([]);

  // A click is for one visit and one text.
  await page.context().route("**/z3-built.wasm", () => {});
  await bench.button("Run the link's search").click();
  await expect(page.getByRole("progressbar", { name: "Solver download" })).toBeVisible();
  await page.reload();
  await bench.button("Run the link's search").click();
  await bench.editor.press("Space");
  await bench.settled();
  expect(read(await bench.share()).asked.budget).toMatchObject({ states: 50_000, memory: 128, solver_timeout_ms: 0 });
});

test("a link is copied as Markdown, and as a frame that leaves saved work alone", async ({ bench, page, site }) => {
  const link = await bench.share();
  await expect(page.getByRole("region", { name: "Sharing" })).toContainText(`${link.length.toLocaleString("en")} characters`);
  await bench.button("Markdown").click();
  const markdown = await page.getByRole("textbox", { name: "Markdown" }).inputValue();
  expect(markdown).toMatch(/^\*\*violated \(witnessed\)\*\*: .*`/);
  expect(markdown).toContain(`[Check it in Assay](<${link}>)`);

  await bench.button("Embed code").click();
  const frame = await page.getByRole("textbox", { name: "Embed code" }).inputValue();
  await page.route(`${site}course.html`, (route) => route.fulfill({ contentType: "text/html", body: frame }));
  await page.goto(`${site}course.html`);
  const embedded = new Workbench(page.frameLocator("iframe") as unknown as typeof page);
  await expect(embedded.linkClaim).toContainText("Confirmed in your browser");
  await expect(embedded.button("Share")).toBeHidden();
  await embedded.editor.pressSequentially("// mine\n");
  const [tab] = await Promise.all([page.context().waitForEvent("page"), embedded.button("Open in a new tab").click()]);
  await expect(new Workbench(tab).editor).toContainText("// mine");
  await page.close();
  expect(await tab.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("work")))).toEqual([]);
});

test("a model too large for a link is shared as a file, which is confirmed as a link is", async ({ bench, page, visit, site }) => {
  const noise = createHash("shake256", { outputLength: 800_000 }).digest("base64").replaceAll(/.{100}/g, "// $&\n");
  const buffer = Buffer.from(`${lamp(3, 3)}\n${noise.slice(0, noise.lastIndexOf("\n"))}`);
  await page.locator("input[name=files]").setInputFiles({ name: "large.sysml", mimeType: "", buffer });
  await expect(bench.question("few")).toContainText("violated");
  await bench.settled();
  await bench.button("Share").click();
  await expect(page.getByRole("region", { name: "Sharing" })).toContainText("too large for a link");
  const file = await saved(bench.button("Download as a file"));

  const other = await visit(site);
  const picked = { name: file.name, mimeType: "", buffer: file.bytes };
  await other.page.locator("input[name=files]").setInputFiles(picked);
  await expect(other.linkClaim).toContainText("claims: violated (witnessed). Confirmed");
  await expect(other.button("large.sysml")).toBeVisible();
});

test("markup in a link stays text", async ({ bench, visit }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const link = rewrite(await bench.share(), (content) => {
    Object.assign(content, { files: [{ name: markup, text: `part '${markup}';` }] });
    Object.assign(content.asked, { question: { kind: "holds", subject: markup, property: markup }, engine: "check" });
  });
  const other = await visit(link);
  await expect(other.linkClaim).toContainText("Not confirmed");
  await expect(other.button(markup)).toBeVisible();
  await other.page.getByText("Outline").click();
  await expect(other.page.getByRole("list", { name: "Outline" })).toContainText(markup);
  await expect(other.page.locator("img[src=x]")).toHaveCount(0);
});

test("a link to a property with no name of its own is confirmed", async ({ bench, visit }) => {
  await bench.openExample("Drone budget");
  await bench.select("longEnough");
  const other = await visit(await bench.share());
  await expect(other.linkClaim).toContainText("claims: violated (witnessed). Confirmed");
  await expect(other.questions).toHaveCount(2);
});

test("a forged verdict is not confirmed", async ({ bench, visit }) => {
  const other = await visit(forge(await bench.share(), () => ({ claim: "holds", strength: "proved" })));
  await expect(other.linkClaim).toContainText(/claims: holds \(proved\)\. Not confirmed.*violated \(witnessed\)/);
});

test("a forged witness is not confirmed", async ({ bench, visit }) => {
  const link = forge(await bench.share(), (claimed) => ({ ...claimed, witness: { schedule: "" } }));
  const other = await visit(link);
  await expect(other.linkClaim).toContainText(/Not confirmed.*witness does not replay/);
});

test("a bad link says what is wrong with it, and the page still works", async ({ bench, visit }) => {
  const link = await bench.share();
  const files = Array.from({ length: 50_000 }, (_, index) => ({ name: `${index}.sysml`, text: "" }));
  for (const [bad, message] of [
    [link.slice(0, -40), "cut off"],
    [link.replace("#v1.", "#v1.AAAA"), "damaged"],
    [link.replace("#v1.", "#v7."), "has format 7"],
    [rewrite(link, (content) => Object.assign(content, { files })), "holds 50,000 files"],
  ]) {
    const other = await visit(bad);
    await expect(other.alert).toContainText(message);
    await other.settled();
  }
});
