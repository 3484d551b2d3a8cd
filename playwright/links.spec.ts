import { deflateSync, inflateSync } from "node:zlib";

import { lamp } from "./models.ts";
import { expect, test } from "./workbench.ts";

interface Claimed {
  claim: string;
  strength: string;
  witness?: { schedule: string };
}

/** The link with another claim in it, made as `docs/links.md` describes. */
function forge(link: string, change: (claimed: Claimed) => Claimed): string {
  const [site, data] = link.split("#v1.");
  const content = JSON.parse(inflateSync(Buffer.from(data, "base64url")).toString());
  content.asked.claimed = change(content.asked.claimed);
  return `${site}#v1.${deflateSync(JSON.stringify(content)).toString("base64url")}`;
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
  await expect(other.questions.filter({ hasText: "presses < 2" })).toContainText("holds");
  expect(other.page.url()).not.toContain("#");
});

test("a link to a deeper search searches as deep", async ({ bench, visit }) => {
  await bench.open("lamp.sysml", lamp(40_000, 40_001));
  await bench.select("few");
  await bench.button("Search further").click();
  await expect(bench.answer).toContainText("holds (proved");
  const other = await visit(await bench.share());
  await expect(other.linkClaim).toContainText("claims: holds (proved). Confirmed");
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
  for (const [bad, message] of [
    [link.slice(0, -40), "cut off"],
    [link.replace("#v1.", "#v1.AAAA"), "damaged"],
    [link.replace("#v1.", "#v7."), "has format 7"],
  ]) {
    const other = await visit(bad);
    await expect(other.alert).toContainText(message);
    await other.settled();
  }
});
