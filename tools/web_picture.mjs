// Takes the screenshots of docs/pictures/web.png, for tools/pictures.
//   node web_picture.mjs FOLDER
import { join } from "node:path";
import { launch, PHONE, SITE, Visit } from "../tests/web/harness.mjs";

const DEVICES = {
  desktop: { viewport: { width: 1200, height: 700 } },
  phone: { ...PHONE, viewport: { width: 360, height: 700 }, deviceScaleFactor: 1 },
};
const FLIGHT_MILLISECONDS = 1200;

const browser = await launch();
for (const [name, device] of Object.entries(DEVICES)) {
  const visit = await new Visit(await browser.newPage(device)).go(join(SITE, "index.html"));
  await visit.page.locator("#stage[data-state=running]").waitFor();
  await visit.page.waitForTimeout(FLIGHT_MILLISECONDS);
  await visit.page.screenshot({ path: join(process.argv[2], `${name}.png`) });
  await visit.page.close();
}
await browser.close();
