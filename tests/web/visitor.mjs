// What a visitor does with the bar and the drawer. Each function takes Playwright's page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { SITE, until } from "./harness.mjs";

export const RUNTIME = readFileSync(join(SITE, "runtime.html"));

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

export async function choose(page, menu, item) {
  await button(page, menu).click();
  await page.getByRole("menuitem", { name: item }).click();
}

/** With the cursor in the editor. */
export async function openDrawer(page) {
  if ((await button(page, "Code").getAttribute("aria-expanded")) === "false") await button(page, "Code").click();
  await page.locator(".cm-content").focus();
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export async function append(page, text) {
  await press(page, "Control+End");
  await page.keyboard.insertText(text);
}

export async function replaceAll(page, text) {
  await press(page, "Control+a");
  await page.keyboard.insertText(text);
}

/** Waits for the editor to show this text, which must be short enough to be in view. */
export async function shows(page, text) {
  let shown;
  await until(
    async () => (shown = (await page.locator(".cm-line").allTextContents()).join("\n")) === text,
    () => `${JSON.stringify(text)} in place of ${JSON.stringify(shown)}`,
  );
}

export function says(page, text) {
  return page.getByText(text).first().waitFor();
}

/** The scene of a page that must be the runtime and one element, with each file as a Buffer in a Map. */
export function sceneIn(bytes) {
  assert.ok(bytes.subarray(0, RUNTIME.length).equals(RUNTIME), "the page starts with runtime.html");
  const element = /^<script type="application\/json" id="lob-scene">([^<]*)<\/script>\n$/;
  const { main, options, files } = JSON.parse(element.exec(bytes.subarray(RUNTIME.length).toString())[1]);
  const decoded = Object.entries(files).map(([name, text]) => [name, Buffer.from(text, "base64")]);
  return { main, options, files: new Map(decoded) };
}
