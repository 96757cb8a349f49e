// Drives the explorer in Chromium: node browser.test.js BUILD. It leaves screenshots in BUILD.
import assert from "node:assert/strict";
import {execFileSync, spawn} from "node:child_process";
import {once} from "node:events";
import {mkdtempSync, rmSync} from "node:fs";
import {tmpdir} from "node:os";
import {chromium} from "playwright-core";

const build = process.argv[2];
const folder = mkdtempSync(`${tmpdir()}/chiptest-`);
const NAME = "<img src=x onerror=alert(1)>";
const GAMES = `[White "${NAME}"]\n[WhiteElo "3000"]\n[BlackElo "3000"]\n\n1. a3 a6 2. h3 h6 1-0\n\n1. h3 a6 2. a3 b6 0-1`;
execFileSync(`${build}/chiptest-db`, ["db", "import", folder, `${build}/sample.games`, "-"], {input: GAMES});
const server = spawn(`${build}/chiptest-db`, ["db", "serve", folder, "--port", "0"]);
process.on("exit", () => {
  server.kill();
  rmSync(folder, {recursive: true});
});
const url = String(await once(server.stdout, "data")).trim();
const browser = await chromium.launch({executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium"});
const page = await browser.newPage({viewport: {width: 1280, height: 860}, colorScheme: "light"});
page.setDefaultTimeout(120_000);
const faults = [];
page.on("pageerror", (error) => faults.push(error.message));
page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));

const lineEnds = (text) => page.locator("#line [aria-current]", {hasText: text}).waitFor();
const column = (number) => page.locator(`#moves tbody td:nth-child(${number})`).allTextContents();
const shoot = (name) => page.screenshot({path: `${build}/explorer-${name}.png`, animations: "disabled", fullPage: name === "phone"});

async function type(text) {
  await page.fill("#text", text);
  await page.press("#text", "Enter");
  await page.press("#text", "Escape");
}

async function clickSquares(...squares) {
  for (const square of squares) await page.locator(`rect[data-square=${square}]`).click({force: true});
}

const tests = {
  async "a move on the board is played, and the back button takes it back"() {
    await page.goto(url);
    await page.locator("#board [data-piece=wp]").first().waitFor();
    await clickSquares("e2", "e4");
    await lineEnds("1. e4");
    assert.equal(page.url(), `${url}?play=e2e4`);
    assert.equal(await page.textContent("#key"), "e749f842c66bc58a");
    await page.goBack();
    await page.locator("#key", {hasText: "893b42c4bcfb0cbc"}).waitFor();
  },
  async "the moves sort by any column"() {
    await page.click("th[data-column=san] button");
    assert.deepEqual(await column(1), (await column(1)).sort());
    await page.click("th[data-column=white] button");
    assert.equal((await column(1))[0], "a3");
    await page.click("th[data-column=games] button");
    assert.equal((await column(1))[0], "d4");
  },
  async "keys choose, play and take back moves"() {
    for (const key of ["ArrowUp", "ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
    await page.locator("#line .ahead", {hasText: /^(Nf6|d5)$/}).waitFor();
    await lineEnds("1. d4");
  },
  async "paths meet, back moves are links, and names stay text"() {
    await type("1. a3 a6 2. h3");
    await lineEnds("2. h3");
    assert.equal(await page.locator("#paths path").count(), 6);
    assert.ok((await page.textContent("#top")).includes(NAME));
    assert.equal(await page.locator("#top img").count(), 0);
    await page.click("#back a:has-text('a3')");
    await page.waitForURL(`${url}?play=h2h3,a7a6`);
  },
  async "bad input names its cause, and a FEN sets up a promotion"() {
    await type("Ke2");
    await page.locator("#message", {hasText: "'Ke2' is illegal"}).waitFor();
    await type("7k/P7/8/8/8/8/8/K7 w - - 0 1");
    await page.locator("#board [data-piece=wp][data-square=a7]").waitFor();
    await clickSquares("a7", "a8");
    await page.locator(".promotion-dialog-button[data-piece=wr]").click({force: true});
    await lineEnds("a8=R+");
  },
  async "it has a light, a dark and a phone layout"() {
    await page.goto(`${url}?play=d4,Nf6,c4,e6,Nf3,d5`);
    await lineEnds("d5");
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await shoot("light");
    await page.keyboard.press("t");
    assert.notEqual(await background(), light);
    await shoot("dark");
    await page.setViewportSize({width: 375, height: 740});
    await page.waitForFunction(() => document.querySelector("#board svg").clientWidth < 375);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
    await shoot("phone");
  },
};

for (const [name, test] of Object.entries(tests)) {
  await test();
  assert.deepEqual(faults, []);
  console.log(`ok: ${name}`);
}
await browser.close();
process.exit(0);
