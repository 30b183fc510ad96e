import { DESK_CALLS } from "../lib/testing/desk-log.ts";
import { expect } from "./fixtures.ts";

export const bodyRows = (page, name) => page.getByRole("table", { name }).locator("tbody tr");

export async function send(server, calls = DESK_CALLS) {
  const api = (path, init) =>
    fetch(new URL(`/api/v1${path}`, server.url), init).then((answer) => answer.json());
  const sent = await api("/calls", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ calls }),
  });
  expect(sent.newCalls).toBe(calls.length);
  await expect.poll(async () => (await api("/status")).pendingSince, { timeout: 90_000 }).toBeNull();
}

export async function pick(page, filter, option) {
  await page.getByRole("button", { name: new RegExp(`^${filter}:`) }).click();
  await page.getByRole("option", { name: option, exact: true }).click();
}

export async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
}
