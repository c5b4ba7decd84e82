// Makes the pictures in docs/pictures/ from the built page. The animation comes from the page's own recorder.
import type { Page } from '@playwright/test';
import { launchChromium, listen } from '../benches/site.ts';
import { serveFolder } from '../www/cli/static-files.ts';

const FOLDER = 'docs/pictures';
const SCREENS = {
  watch:
    'watch?at=9000&changes=3000:method=pcd,k=10,rate=0.2,fadeFrom=3000,fadeTo=9000,weightDecay=0.0002,precision=int16',
  // A replay would give the chart of likelihoods only its last point.
  train: 'train?until=2000',
  inspect: 'inspect?at=2000&view.stage=hidden&view.unit=5',
  'small-models': 'landscape?updates=40',
  'finding-z': 'z?steps=3000',
  'try-it': 'play?model=labels',
};

async function open(page: Page, link: string): Promise<void> {
  await page.goto(link);
  await page.locator('main .panel').first().waitFor();
  const until = /until=(\d+)/.exec(link)?.[1];
  if (until) {
    await page.getByTestId('play').click();
    await page.locator('[data-part=updates]', { hasText: Number(until).toLocaleString('en') }).waitFor();
  }
  await page.locator('html[data-settled]').waitFor({ state: 'attached' });
}

async function recordWatch(page: Page): Promise<void> {
  await page.locator('[data-part=terrain]').hover();
  await page.locator('[data-part=terrain] [data-part=slides]').click();
  await page.getByRole('button', { name: 'Record as a GIF' }).click();
  await page.getByLabel('The whole screen').check();
  await page.getByLabel('Frames').fill('30');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Record', exact: true }).click(),
  ]);
  await download.saveAs(`${FOLDER}/watch.gif`);
}

const address = await listen(await serveFolder('dist'));
const browser = await launchChromium();
try {
  const pageAt = async (link: string): Promise<Page> => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, locale: 'en-GB' });
    page.setDefaultTimeout(600_000);
    await open(page, `${address}#/${link}`);
    return page;
  };
  for (const [name, link] of Object.entries(SCREENS)) {
    const page = await pageAt(link);
    await page.screenshot({ path: `${FOLDER}/${name}.png` });
    await page.close();
  }
  await recordWatch(await pageAt('watch?at=2500'));
} finally {
  await browser.close();
}
