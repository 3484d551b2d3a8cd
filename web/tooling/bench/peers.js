// Times each row natively, in a Chromium worker and in its peer, all in one run.

import { askBench } from "../families.js";
import { setUpProgram } from "../setup.js";
import { StepFailed, built, run, say } from "../shell.js";
import { ROUNDS, askInConsole, inChromium, rounded } from "./browser.js";

/** @typedef {{ tool: string, seconds: number, work: number, mebibytes: number | null }} Measure */
/**
 * @typedef {{ name: string, text: string, command: string, expected: string, states: number | null,
 *   ours: Measure, on_two_threads: number | null, peer: Measure | null }} Row
 */

/** Work that takes longer than this is timed once. */
const LONG_SECONDS = 8;

export async function compareWithPeers() {
  setUpProgram("spin");
  setUpProgram("time");
  say("Timing the command line, and each peer that is installed");
  run(["cargo", "build", "--locked", "--release", "-p", "assay"]);
  /** @type {Row[]} */
  const rows = askBench("release", ["peers", "--assay", built("release", "assay"), "--rounds", String(ROUNDS)]);

  say("Timing the workbench, in Chromium");
  /** @type {Record<string, Record<string, number | string>>} */
  const table = {};
  const machine = await inChromium(async (open) => {
    // The page has no command that only loads.
    for (const row of rows) table[row.name] = figures(row, row.command === "validate" ? undefined : await timeInPage(open, row));
  });
  say(`Seconds to the answer, and speed as a multiple of the peer's; best of ${ROUNDS}, on ${machine}`);
  console.table(table);
}

/**
 * @param {Row} row
 * @param {number} [inBrowser]
 */
function figures({ states, ours, on_two_threads, peer }, inBrowser) {
  const ratio = (/** @type {number | undefined} */ seconds) => peer && seconds && (ours.work / seconds) * (peer.seconds / peer.work);
  const all = {
    states,
    native: ours.seconds,
    browser: inBrowser,
    "two threads": on_two_threads && ours.seconds / on_two_threads,
    MiB: ours.mebibytes,
    peer: peer?.tool,
    "its seconds": peer?.seconds,
    "its MiB": peer?.mebibytes,
    "native ×": ratio(ours.seconds),
    "browser ×": ratio(inBrowser),
  };
  return Object.fromEntries(Object.entries(all).flatMap(([name, it]) => (it ? [[name, typeof it === "number" ? rounded(it) : it]] : [])));
}

/**
 * @param {import("./browser.js").Open} open
 * @param {Row} row
 */
async function timeInPage(open, { name, text, command, expected }) {
  let best = Infinity;
  for (let round = 0; round < ROUNDS && (round === 0 || best < LONG_SECONDS); round++) {
    const { seconds, answer } = await askInConsole(await open(text, "?jobs=1"), command);
    if (!answer.replaceAll(",", "").includes(expected)) throw new StepFailed(`In the browser, \`${name}\` gave another answer: ${answer}`);
    best = Math.min(best, seconds);
  }
  return best;
}
