// What `show` in course/rbm_lab.py makes. `npm run check:jupyter` tries it in a real JupyterLab.
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { setUpPythonChecks } from '../../scripts/python.ts';
import { expect, FIRST_VISIT, goByBar, numberIn, settled, test } from './fixtures.js';
import { downloaded } from './keeping.js';

/** Its W is square, so only its names say which way round it is. */
const SCRIPT = `
import sys, webbrowser
import numpy as np
from marking.exact import log_z
from rbm_lab import show
webbrowser.open = print
rng = np.random.default_rng(1)
model = rng.normal(size=(6, 6)), rng.normal(size=6), rng.normal(size=6)
show(model, sys.argv[2] if len(sys.argv) > 2 else rng.random((40, 2, 3)), sys.argv[1])
print(log_z(*model))`;

// In turn, since the first may have to install Python's packages.
test.describe.configure({ mode: 'default' });

function shown(...args) {
  mkdirSync(test.info().outputDir, { recursive: true });
  const env = { ...process.env, PYTHONPATH: 'course', TMPDIR: test.info().outputDir };
  const lines = execFileSync(setUpPythonChecks(), ['-c', SCRIPT, ...args], { env, encoding: 'utf8' })
    .trim()
    .split('\n');
  return { url: lines[1], logZ: Number(lines[2]) };
}

test('a model from Python is open on every screen, and after a reload', FIRST_VISIT, async ({ page }) => {
  const { url, logZ } = shown('z?steps=100');
  await page.goto(url);
  for (const again of [() => page.reload(), () => undefined]) {
    await expect.poll(async () => Math.abs((await numberIn(page.getByTestId('log-z'))) - logZ)).toBeLessThan(0.1);
    await settled(page);
    await again();
  }
  await page.goto('about:blank');
  await page.goto(url);
  for (const [screen, part] of [
    ['Train', 'weights'],
    ['Inspect', 'chain'],
    ['Try it', 'input'],
    ['Compare', 'likelihood'],
    ['Watch', 'machine'],
  ]) {
    await goByBar(page, screen);
    await expect(page.locator(`[data-part=${part}]`).first()).toBeVisible();
    await expect(page).toHaveURL(/data=own(:|%3A)rows~.*from(=|%3D)model~/);
    await expect(page.getByRole('alert')).toHaveCount(0);
  }
});

test('a model from Python that does not fit its set is refused, with no stand-in', FIRST_VISIT, async ({ page }) => {
  await page.goto(shown('train', 'bars-and-stripes-4').url);
  await expect(page.getByRole('alert')).toContainText(/6.*16|16.*6/);
  await expect(page.locator('[data-part=weights]')).toHaveCount(0);
});

test(
  'a lesson that is saved beside a model from Python does not hand that model out',
  FIRST_VISIT,
  async ({ page }) => {
    await page.goto(shown('landscape').url);
    await page.getByRole('button', { name: 'Share' }).click();
    await page.getByRole('button', { name: 'Add this view as a step' }).click();
    const file = String(
      (await downloaded(page, page.getByRole('button', { name: 'Save with the offline file' }))).buffer,
    );
    expect([/id="baked-lesson"/, /id="baked-setup"/].map((holder) => holder.test(file))).toEqual([true, false]);
  },
);
