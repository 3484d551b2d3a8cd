import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

import { reportInPage, type } from "./console.ts";
import { fromCorpus } from "./models.ts";
import { excuse, expect, test } from "./workbench.ts";
import type { Workbench } from "./workbench.ts";

const TRIP = `package Trip {
    private import SI::*;
    action step : AnalysisAnnotation::ComputeDynamics {
        in :>> dt = 2 [s];
        in :>> whlpwr = 30000 [W];
        in :>> Cd default 0;
        in :>> Cf = 0;
        in :>> tm = 1000 [kg];
        in :>> v_in = 10 [m/s];
        in :>> x_in = 0 [m];
    }
}
`;

/** What the stand-in does when the drag coefficient is 1, 2 and so on, and what the plan then says of it. */
const FAILURES: [string, RegExp][] = [
  ["throw new RangeError('no licence')", /^process-failed: it threw RangeError: no licence/],
  ["return (function deeper() { return deeper() + 1; })()", /^process-failed: it threw/],
  ["for (;;);", /^timeout/],
  ["return { error: 'it diverged' }", /^tool-error: it diverged/],
  ["delete outputs.x", /^missing-output.*`x`/],
  ["outputs.jerk = { value: 1 }", /^unknown-output.*`jerk`/],
  ["outputs.x.unit = 'kg'", /^malformed-reply.*`x`.*kg/],
  ["outputs.x.value = 'far'", /^malformed-reply.*`x`.*far/],
  ["outputs.x.value = 0 / 0", /^malformed-reply.*NaN/],
  ["outputs.x.value = outputs", /^malformed-reply.*(circular|cyclic)/],
  ["return { error: 'x'.repeat(2 ** 21) }", /^malformed-reply.*longer than/],
  ["return", /^malformed-reply: it returned nothing/],
  ["return Promise.resolve({ outputs })", /^malformed-reply.*synchronous/],
];

/** It answers in other units than the model's. */
const DYNAMICS = `export const toolName = "ModelCenter";
export const version = "0.1";
export default function ({ uri, inputs: { deltaT, power, mass, v0, x0, C_D } }) {
  if (uri !== "aserv://localhost/Vehicle/Equation1" || mass.unit !== "kg") return { error: "a wrong request" };
  const [t, a] = [deltaT.value, power.value / (mass.value * v0.value)];
  const outputs = {
    a: { value: a, unit: "m/s**2" },
    v: { value: (v0.value + a * t) * 60, unit: "m/min" },
    x: { value: (x0.value + v0.value * t + (a * t * t) / 2) * 100, unit: "cm" },
  };
  ${FAILURES.map(([act], index) => `if (C_D.value === ${index + 1}) { ${act} }`).join("\n")}
  return { outputs };
}`;

const GAUGE = `package Gauge {
    private import ScalarValues::*;
    private import AnalysisTooling::*;
    action def Read {
        metadata ToolExecution { toolName = "gauge"; uri = "gauge:1"; }
        in channel : Integer default 1 { @ToolVariable { name = "channel"; } }
        out level : Integer { @ToolVariable { name = "level"; } }
    }
    action def Watch {
        first start;
        then action before : Read;
        then action later : Read;
        then done;
        assert constraint calm { 1 < 2 }
    }
}
`;

/** A tool for `GAUGE`, whose function has this body. */
function gauge(body: string): string {
  return `export const toolName = "gauge";
    const level = (value) => ({ outputs: { level: { value } } });
    let calls = 0;
    export default function ({ inputs: { channel } }) { calls++; ${body} }`;
}

async function pick(bench: Workbench, source: string): Promise<void> {
  const file = { name: "tool.js", mimeType: "text/javascript", buffer: Buffer.from(source) };
  await bench.page.locator(".tool-list input[type=file]").setInputFiles(file);
}

async function register(bench: Workbench, source: string): Promise<void> {
  await pick(bench, source);
  await expect(bench.page.getByText("Tools (1)")).toBeVisible();
}

test("the OMG's example runs against a stand-in, and no failure gives a value", async ({ bench }) => {
  const example = fromCorpus("omg/examples/Analysis Examples/AnalysisAnnotation.sysml");
  await bench.open("trip.sysml", `${example}\n${TRIP}`);
  const run = async (options = "") => {
    const [answer] = (await reportInPage(bench, `run --subject Trip::step ${options}`)).answers;
    return { ...answer, tool: answer.plan.find((step) => step.engine === "tool:ModelCenter") };
  };
  expect(await run()).toMatchObject({ claim: "none", tool: { status: "refused", reason: expect.stringMatching(/^not-registered/) } });

  await register(bench, DYNAMICS);
  // 30 kW push 1000 kg at 10 m/s with 3 m/s², for 2 s.
  const values = { a_out: { number: 3 }, v_out: { number: 16 }, x_out: { number: 26 } };
  const computed = { claim: "value", strength: "observed", values, tool: { status: "answered" } };
  expect(await run()).toMatchObject(computed);

  for (const [index, [act, reason]] of FAILURES.entries()) {
    const answer = await run(`--set Cd=${index + 1} --tool-timeout ${act.startsWith("for") ? 0.2 : 60}`);
    expect(answer.claim, act).toBe("failed");
    expect(answer.tool?.reason, act).toMatch(reason);
    expect(answer.values?.x_out, act).toBeUndefined();
  }
  expect(await run()).toMatchObject(computed);
  await expect(bench.alert).toBeEmpty();
});

test("a call that overruns costs its worker and its row, and no other", async ({ visit, site }) => {
  const bench = await visit(`${site}?jobs=1`);
  await bench.open("gauge.sysml", GAUGE);
  await register(bench, gauge("while (channel.value === 3); return level(10 * channel.value);"));
  await bench.settled();
  const workers = () => bench.page.evaluate(() => [...window.liveWorkers.values()].filter((it) => it.startsWith("runner")));
  const [before] = await workers();
  const report = await reportInPage(bench, "sweep --subject Gauge::Read --range channel=1..4 --feature level --tool-timeout 2");
  const rows = [{ cells: [1, 10] }, { cells: [2, 20] }, { status: "failed", reason: expect.stringContaining("timeout") }, { cells: [4, 40] }];
  expect(report.answers[0]).toMatchObject({ rows });
  expect(await workers()).toEqual([expect.not.stringMatching(before)]);
});

test("a verdict that rests on a tool is only observed, and a tool that wavers is named", async ({ bench }) => {
  await bench.open("gauge.sysml", GAUGE);
  await register(bench, gauge("return level(calls);"));
  await bench.settled();
  await bench.select("calm");
  await expect(bench.answer).toContainText(/holds \(observed.*rests on the tool gauge/);
  await expect(bench.answer).toContainText("answered equal inputs with");
});

test("a tool cannot reach another origin", async ({ bench, faults }) => {
  let connections = 0;
  const server = createServer((_, response) => response.writeHead(200, { "access-control-allow-origin": "*" }).end("1"));
  await once(server.on("connection", () => connections++).listen(0, "127.0.0.1"), "listening");
  const other = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  try {
    await pick(bench, `import "${other}";\n${gauge("")}`);
    await expect(bench.alert).toContainText("is no tool");

    await bench.open("gauge.sysml", GAUGE);
    const attempts = [
      `fetch("${other}").catch(() => {})`,
      `import("${other}").catch(() => {})`,
      `new EventSource("${other}")`,
      `new WebSocket("${other.replace("http", "ws")}")`,
      `new Worker(URL.createObjectURL(new Blob(['fetch("${other}")'])))`,
      `importScripts("${other}")`,
    ].map((attempt) => `try { ${attempt} } catch {}`);
    const request = `const it = new XMLHttpRequest(); it.open("GET", "${other}", false); it.send(); return level(Number(it.response));`;
    await register(bench, gauge(attempts.join("\n") + request));
    await bench.settled();
    await expect(await type(bench, "run --subject Gauge::Read")).toContainText(/process-failed.*it threw NetworkError/);
    expect(connections).toBe(0);

    // The server does answer whoever is not bound by the page's policy.
    expect(await (await fetch(other)).text()).toBe("1");
    expect(connections).toBe(1);
  } finally {
    server.closeAllConnections();
    server.close();
  }
  // The browser logs each attempt.
  excuse(faults, new URL(other).host);
});

test("a file that is no tool is refused with the reason", async ({ bench, page, faults }) => {
  for (const [source, reason] of [
    ["export default function (", "SyntaxError"],
    ["export default () => 1", "it must name its tool"],
    ["export const toolName = 'gauge'", "its default export must be the function"],
    ["throw new Error('no licence')", "no licence"],
  ]) {
    await pick(bench, source);
    await expect(bench.alert).toContainText(reason);
  }
  await expect(page.getByText("Tools", { exact: true })).toBeVisible();
  // Firefox also logs the module that does not parse.
  excuse(faults, "SyntaxError");
});

test("a tool is gone once removed, and neither a link nor an opened file brings one", async ({ bench, page, visit }) => {
  const tool = gauge("return level(7);");
  await bench.open("gauge.sysml", GAUGE);
  await register(bench, tool);
  await expect(await type(bench, "%engines")).toContainText("tool:gauge");
  await expect(await type(bench, "run --subject Gauge::Read")).toContainText("value (observed");

  const other = await visit(await bench.share());
  await expect(other.headline).toContainText("is not registered");
  await other.drop("tool.js", tool);
  await other.open("again.sysml", GAUGE);
  await expect(await type(other, "run --subject Gauge::Read")).toContainText("is not registered");

  await page.getByText("Tools (1)").click();
  await bench.button("Remove gauge").click();
  await expect(bench.headline).toContainText("is not registered");
});
