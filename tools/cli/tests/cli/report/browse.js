// browse.js BROWSER PAGE FOLDER: uses a page by keyboard, in light and dark and at a phone's width.
// It leaves screenshots in the folder, and prints what it saw as JSON.
const { chromium } = require("playwright-core");

const [executablePath, path, folder] = process.argv.slice(2);

async function press(page, selector, key) {
  await page.locator(selector).first().focus();
  await page.keyboard.press(key);
}

async function use(page) {
  const seen = { text: await page.locator("main, header").allInnerTexts(), charts: await page.locator(".main-svg .trace").count() };
  const length = () => page.evaluate(() => document.getElementById("timeline").layout.xaxis.range.reduce((from, to) => to - from));
  const whole = await length();
  await press(page, "#timeline", "+");
  seen.zoom = Math.round(whole / (await length()));
  await press(page, "#timeline", "0");

  const names = () => page.locator("#kernels tbody th > code").allInnerTexts();
  await press(page, "#kernels th:nth-child(4) button", "Enter");
  seen.by_count = (await names())[0];
  if (await page.locator(".tree button").count()) {
    const rows = () => page.locator(".tree tbody tr:visible").count();
    seen.rows = [await rows()];
    await press(page, ".tree button", "Space");
    seen.rows.push(await rows());
  }
  seen.is_injected = await page.evaluate(() => "injected" in window || document.querySelector("img, a[href^=http]") !== null);
  return seen;
}

(async () => {
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"] });
  const seen = { errors: [], requests: [], overflows: [], backgrounds: [] };
  for (const [colorScheme, width] of [["light", 1280], ["dark", 1280], ["light", 375]]) {
    const page = await browser.newPage({ colorScheme, viewport: { width, height: 900 } });
    page.on("console", (message) => ["error", "warning"].includes(message.type()) && seen.errors.push(message.text()));
    page.on("pageerror", (error) => seen.errors.push(error.message));
    await page.route((url) => url.protocol !== "file:", (route) => (seen.requests.push(route.request().url()), route.abort()));
    await page.goto(`file://${path}`);
    await page.locator("#timeline .main-svg").first().waitFor();
    await page.screenshot({ path: `${folder}/${colorScheme}-${width}.png`, fullPage: true });
    seen.overflows.push(await page.evaluate(() => document.documentElement.scrollWidth > innerWidth));
    seen.backgrounds.push(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
    Object.assign(seen, await use(page));
    await page.close();
  }
  await browser.close();
  console.log(JSON.stringify(seen));
})();
