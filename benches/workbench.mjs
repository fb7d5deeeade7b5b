// How soon the workbench shows an edit while a search uses every core, and how soon each job stops.
//
//     node benches/workbench.mjs BROWSER PROGRAM

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const [executablePath, program] = process.argv.slice(2);
const [board, out] = [join(import.meta.dirname, "../instances/boards/463-five-clue.url"), mkdtempSync(join(tmpdir(), "workbench-"))];
const server = spawn(program, ["serve", board, "--no-open", "-o", out, "--time", "5m"], { stdio: ["ignore", "pipe", "ignore"] });
const [url] = await once(createInterface(server.stdout), "line");
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });

/** The milliseconds from a key that turns a piece until the frame with the new score has been painted. */
async function edit() {
  const key = new KeyboardEvent("keydown", { key: "r" });
  const changed = new Promise((resume) => new MutationObserver(resume).observe(document.querySelector("#counts") ?? document, { childList: true }));
  document.querySelector("#stage .cells")?.dispatchEvent(key);
  await changed;
  await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
  return performance.now() - key.timeStamp;
}

/** The milliseconds from a click on Stop until the job's answer is there. @param {HTMLElement} button */
async function stop(button) {
  const started = performance.now();
  button.click();
  while (document.querySelector(".job.running")) await new Promise((resume) => setTimeout(resume, 10));
  return Math.round(performance.now() - started);
}

try {
  await page.goto(`${url}#hunt`);
  await page.getByRole("button", { name: "Start the search" }).click();
  await page.locator(".stop").waitFor();
  await page.locator("#to-editor").click();
  await page.locator("#stage-100").click();
  const times = [];
  while (times.length < 40) {
    await page.waitForTimeout(250);
    times.push(Math.round(await page.evaluate(edit)));
  }
  times.sort((one, other) => one - other);
  console.log(`edit: median ${times[20]} ms, nine in ten ${times[35]} ms`);
  await page.locator("#to-hunt").click();
  console.log(`stop search: ${await page.locator(".stop").evaluate(stop)} ms`);
  await page.locator("#to-regions").click();
  await page.locator("#region").fill("rows:0-6");
  for (const job of ["repair", "prove", "bound", "core"]) {
    await page.locator(`#${job}`).click();
    await page.waitForTimeout(1000);
    console.log(`stop ${job}: ${await page.locator(".stop").evaluate(stop)} ms`);
  }
} finally {
  server.kill();
  await Promise.all([once(server, "exit"), browser.close()]);
  rmSync(out, { recursive: true });
}
