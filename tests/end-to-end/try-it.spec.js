import { atUpdate, expect, expectAccessible, expectNoSidewaysScroll, numberIn, pictureOf, test } from './fixtures.js';
import { useClock } from './hurrying.js';
import { drop } from './keeping.js';

const VIEWS = ['draw', 'repair', 'dream', 'units'];

// Chains then go straight to their last step.
test.use({ reducedMotion: 'reduce' });

/** A canvas's strongly coloured pixels, as [x, y]. */
function inkOf(canvas) {
  return canvas.evaluate((element) => {
    const { data, width } = element.getContext('2d').getImageData(0, 0, element.width, element.height);
    const places = Array.from({ length: data.length / 4 }, (_, at) => at);
    const inked = places.filter((at) => Math.abs(data[4 * at] - data[4 * at + 2]) > 100);
    return inked.map((at) => [at % width, Math.floor(at / width)]);
  });
}

const inkCount = async (canvas) => (await inkOf(canvas)).length;

/** Points are shares of the pad's width and height. */
async function stroke(page, pad, ...points) {
  const box = await pad.boundingBox();
  const [first, ...rest] = points.map(([x, y]) => [box.x + x * box.width, box.y + y * box.height]);
  await page.mouse.move(...first);
  await page.mouse.down();
  for (const point of rest) await page.mouse.move(...point, { steps: 3 });
  await page.mouse.up();
}

async function open(page, query) {
  await page.goto(`#/play?${query}`);
  await expect(page.locator('.panel').first()).toBeVisible();
}

test('a digit drawn in a corner is centred and scaled, and is more probable than a scribble', async ({ page }) => {
  await open(page, '');
  const [pad, input, energy] = ['drawing', 'input', 'free-energy'].map((id) => page.getByTestId(id));
  const before = await pictureOf(page.getByTestId('reconstruction'));
  await stroke(page, pad, [0.05, 0.08], [0.45, 0.08], [0.2, 0.65]);
  await expect.poll(() => pictureOf(page.getByTestId('reconstruction'))).not.toBe(before);
  const ink = await inkOf(input);
  const lines = ink.map(([, y]) => y);
  expect(Math.max(...lines) - Math.min(...lines) + 1).toBeGreaterThanOrEqual(19);
  for (const axis of [0, 1]) {
    expect(Math.abs(ink.reduce((sum, point) => sum + point[axis], 0) / ink.length - 14)).toBeLessThan(1);
  }

  const ofSeven = await numberIn(energy);
  await stroke(page, pad, [0.05, 0.9], [0.9, 0.1], [0.9, 0.9], [0.05, 0.4], [0.9, 0.5]);
  await expect.poll(() => numberIn(energy)).toBeGreaterThan(ofSeven + 30);

  const scribble = await pictureOf(input);
  await page.getByLabel('CD-1').check();
  await expect(page).toHaveURL(/model=cd/);
  expect(await pictureOf(input)).toBe(scribble);
  await page.getByLabel('Eraser').check();
  await stroke(page, pad, [0.5, 0], [0.5, 1]);
  await expect.poll(() => pictureOf(input)).not.toBe(scribble);
  await page.getByRole('button', { name: 'Clear' }).click();
  await expect.poll(() => inkCount(input)).toBe(0);
});

test('the keyboard, a finger and a pen draw too', async ({ page }) => {
  await open(page, '');
  const [pad, input] = [page.getByTestId('drawing'), page.getByTestId('input')];
  const { x, y } = await pad.boundingBox();
  const device = await page.context().newCDPSession(page);
  const ways = {
    async keyboard() {
      for (let press = 0; press < 10; press++) await pad.press('Shift+ArrowDown');
    },
    async finger() {
      const touch = (type, ...touchPoints) => device.send('Input.dispatchTouchEvent', { type, touchPoints });
      await touch('touchStart', { x: x + 99, y: y + 50 });
      for (const down of [150, 250]) await touch('touchMove', { x: x + 99, y: y + down });
      await touch('touchEnd');
    },
    async pen() {
      const pen = { pointerType: 'pen', button: 'left', buttons: 1, x: x + 99 };
      for (const [type, down] of Object.entries({ mousePressed: 50, mouseMoved: 250, mouseReleased: 250 })) {
        await device.send('Input.dispatchMouseEvent', { ...pen, type, y: y + down });
      }
    },
  };
  for (const [way, drawOne] of Object.entries(ways)) {
    await page.getByRole('button', { name: 'Clear' }).click();
    await expect.poll(() => inkCount(input)).toBe(0);
    await drawOne();
    const extent = async (axis) => new Set((await inkOf(input)).map((point) => point[axis])).size;
    await expect.poll(async () => (await extent(1)) >= 18 && (await extent(0)) <= 5, way).toBe(true);
  }
});

test('clamped chains repair a corrupted digit, and leave an undamaged one alone', async ({ page }) => {
  await open(page, 'view=repair&damage=corrupt&show=samples');
  const energy = (stage) => numberIn(page.getByTestId(`energy-${stage}`));
  await expect(page.getByTestId('steps')).toHaveText('300');
  expect(await energy('damaged')).toBeGreaterThan((await energy('original')) + 200);
  expect(Math.abs((await energy('repaired')) - (await energy('original')))).toBeLessThan(60);

  await page.getByRole('button', { name: 'None' }).click();
  await expect.poll(() => energy('damaged')).toBe(await energy('original'));
  await expect(page.getByTestId('steps')).toHaveText('300');
  const original = await inkCount(page.getByTestId('original'));
  await expect.poll(() => inkCount(page.getByTestId('repairs'))).toBe(9 * original);
  await stroke(page, page.getByTestId('damaged'), [0.1, 0.5], [0.9, 0.5]);
  await expect.poll(() => energy('damaged')).toBeGreaterThan(await energy('original'));
});

test('from noise PCD dreams nearer the data than CD-1 does, and heat melts its dreams', async ({ page }) => {
  await useClock(page, 'fast');
  const distanceAfter = async (query) => {
    await page.goto('about:blank');
    await open(page, `view=dream&${query}`);
    await expect(page.getByTestId('steps')).toHaveText('1,000');
    return numberIn(page.getByTestId('distance'));
  };
  const ofCd = await distanceAfter('model=cd');
  const ofPcd = await distanceAfter('model=pcd');
  expect(ofPcd).toBeLessThan(ofCd);
  await expect(page.getByTestId('nearest')).toHaveCount(16);

  await page.getByRole('button', { name: 'One Gibbs step' }).click();
  await expect(page.getByTestId('steps')).toHaveText('1,001');
  await page.getByLabel('Temperature T').fill('2');
  await expect(page).toHaveURL(/temperature=2/);
  await expect(page.getByTestId('steps')).toHaveText('2,001');
  expect(await numberIn(page.getByTestId('distance'))).toBeGreaterThan(ofPcd + 15);
});

test('hidden units are switched by pointer and by keyboard', async ({ page }) => {
  await open(page, 'view=units');
  const picture = page.getByTestId('generated');
  await expect(page.getByTestId('units-on')).not.toHaveText(/^0 /);
  await expect.poll(() => inkCount(picture)).toBeGreaterThan(30);
  const encoded = await pictureOf(picture);
  await page.getByRole('button', { name: 'All off' }).click();
  await page.getByRole('button', { name: 'Unit 5', exact: true }).click();
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Space');
  await expect(page.getByRole('button', { name: 'Unit 6', exact: true })).toHaveAttribute('aria-pressed', 'true');
  await expect(page.getByTestId('units-on')).toHaveText('2 of 128 units are on');
  await expect.poll(() => pictureOf(picture)).not.toBe(encoded);
  await page.getByRole('button', { name: 'Back to the picture’s code' }).click();
  await expect.poll(() => pictureOf(picture)).toBe(encoded);
});

for (const [data, columns] of Object.entries({ 'bars-and-stripes-3': 9, 'shifter-4': 11 })) {
  test(`every view works with the Train screen's model of ${data}`, async ({ page }) => {
    await page.goto(`#/train?data=${data}&hidden=8&at=50`);
    await atUpdate(page, 50);
    await page.getByRole('link', { name: 'Try it' }).click();
    await page.getByLabel('From the Train screen').check();
    await expect(page.getByTestId('about-model')).toHaveText(`${columns} × 8, as it was at update 50`);

    await page.getByRole('button', { name: 'Clear' }).click();
    await stroke(page, page.getByTestId('drawing'), [0.1, 0.1], [0.1, 0.9]);
    const firstColumn = [0, 1, 2].map((y) => [0, y]);
    await expect.poll(() => inkOf(page.getByTestId('input'))).toEqual(firstColumn);
    await page.getByLabel('Repair', { exact: true }).check();
    await expect(page.getByTestId('steps')).toHaveText('300');
    await page.getByLabel('Dream', { exact: true }).check();
    await page.getByLabel('data', { exact: true }).check();
    await expect(page.getByTestId('steps')).toHaveText('1,000');
    await page.getByLabel('Hidden units', { exact: true }).check();
    await expect(page.getByRole('button', { name: /^Unit \d/ })).toHaveCount(8);
    await expect(page.getByRole('alert')).toHaveCount(0);
  });
}

test('only the chosen model is fetched, and a failed fetch can be tried again', async ({ page }) => {
  const fetched = [];
  page.on('request', (request) => fetched.push(...(request.url().match(/\w+\.safetensors/) ?? [])));
  await page.route(/pcd\.safetensors/, (route) => route.fulfill({ status: 503 }), { times: 1 });
  await page.goto('#/play');
  await expect(page.getByRole('alert')).toContainText('pcd.safetensors could not be downloaded');
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(page.getByTestId('free-energy')).toBeVisible();
  expect(fetched).toEqual(['pcd.safetensors', 'pcd.safetensors']);
  // The Train screen's run would bring two more.
  expect(page.workers()).toHaveLength(1);
});

test('a copy of a model that is still training can catch up', async ({ page }) => {
  await page.goto('#/train?data=bars-and-stripes-3&hidden=4&pace=30');
  await page.getByTestId('play').click();
  await page.getByRole('link', { name: 'Try it' }).click();
  await page.getByLabel('From the Train screen').check();
  const about = page.getByTestId('about-model');
  await expect(about).toContainText('9 × 4');
  const before = await about.innerText();
  await page.getByRole('button', { name: 'Catch up' }).click();
  await expect(about).not.toHaveText(before);
});

test('a bad link is explained, and opening a link starts again', async ({ page }) => {
  await open(page, 'temperature=9&colour=red');
  await expect(page.getByRole('alert')).toHaveText([/temperature must be .* 0 to 2/, /no parameter called "colour"/]);
  const input = page.getByTestId('input');
  const example = await pictureOf(input);
  await page.getByRole('button', { name: 'Clear' }).click();
  await expect.poll(() => inkCount(input)).toBe(0);
  await page.goto('#/play?view=draw');
  await expect.poll(() => pictureOf(input)).toBe(example);
});

test('every view is accessible, and fits a projector and a phone', async ({ page }) => {
  for (const [index, view] of VIEWS.entries()) {
    await page.setViewportSize({ width: 1280, height: 720 });
    await open(page, `view=${view}&${index % 2 ? 'lang=zh-CN&theme=dark' : 'lang=en&theme=light'}`);
    await expectAccessible(page);
    expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(720);
    await page.setViewportSize({ width: 390, height: 844 });
    await expect(() => expectNoSidewaysScroll(page)).toPass();
  }
});

test('a model without labels points to one that reads a small digit, in view on a phone', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 664 });
  await open(page, 'view=draw');
  await page.getByRole('button', { name: 'Use one that does' }).click();
  const [pad, answer] = [page.getByTestId('drawing'), page.getByTestId('answer')];
  await expect(answer).toHaveText('3');
  await page.getByRole('button', { name: 'Clear' }).click();
  await expect(page.getByTestId('confidence')).toHaveText('Nothing drawn');
  await expect(answer).toHaveText('');
  await expect(page.locator('[data-part=reconstruction] .tile-label')).toHaveText('');

  const before = await pad.boundingBox();
  // The pen is wider than this zero's hole.
  const turns = Array.from({ length: 17 }, (_, step) => (step * Math.PI) / 8);
  await stroke(page, pad, ...turns.map((turn) => [0.3 + 0.04 * Math.cos(turn), 0.3 + 0.06 * Math.sin(turn)]));
  await expect(answer).toHaveText('0');
  for (const part of [pad, answer]) await expect(part).toBeInViewport({ ratio: 0.99 });
  expect(await pad.boundingBox()).toEqual(before);
});

test('only a model that is untrained is called so', async ({ page }) => {
  await open(page, 'model=train');
  await expect(page.getByTestId('about-model')).toContainText('not trained yet');
  await drop(page, 'data/models/pcd.safetensors');
  await expect(page).toHaveURL(/#\/train/);
  await page.locator('nav a[href^="#/play"]').click();
  await expect(page.getByTestId('about-model')).toHaveText('784 × 128, from a file, with no further training');
});
