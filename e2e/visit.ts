/** Loads a page and waits until React has taken it over, since keys and clicks before that are lost. */
export async function visit(page, url) {
  await page.goto(url);
  await page.waitForFunction(() => {
    const hydrated = (node) => Object.keys(node).some((key) => key.startsWith("__reactProps"));
    const controls = [...document.querySelectorAll("h1, a, button, input, select, textarea")];
    return !document.querySelector('[aria-label="Loading"]') && controls.every(hydrated);
  });
  // Keys are bound in effects, which follow.
  await page.evaluate(() => new Promise((resolve) => requestIdleCallback(() => resolve())));
}
