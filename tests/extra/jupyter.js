// Does the homework's notebook in a real JupyterLab: check.py, `show` and `evaluate`. It leaves a picture in test-results/.
import { chromium, expect as quickExpect } from '@playwright/test';
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { findChrome, QUIET_CHROME_FLAGS } from '../../scripts/browsers.ts';
import { setUpJupyter } from '../../scripts/python.ts';

const expect = quickExpect.configure({ timeout: 180_000 });
const [python, folder, token] = [setUpJupyter(), mkdtempSync(join(tmpdir(), 'rbm-lab-')), randomUUID()];

// A student's folder: course/ and the offline file, with the notebook filled in. The command is installed beside it.
cpSync('course', folder, { recursive: true });
cpSync('dist/rbm-lab.html', join(folder, 'rbm-lab.html'));
writeFileSync(join(folder, 'rbm-lab'), `#!/bin/sh\nexec node '${resolve('bin/rbm-lab.js')}' "$@"\n`, { mode: 0o755 });
const notebook = JSON.parse(readFileSync('course/starter.ipynb', 'utf8'));
const cell = (source) => ({
  cell_type: 'code',
  id: randomUUID(),
  metadata: {},
  execution_count: null,
  outputs: [],
  source,
});
const lastToFillIn = notebook.cells.findLastIndex(({ source }) => source.join('').includes('NotImplementedError'));
notebook.cells.splice(lastToFillIn + 1, 0, cell(readFileSync('course/solution.py', 'utf8')));
notebook.cells.push(
  cell(`from sklearn.neural_network import BernoulliRBM
from rbm_lab import evaluate
rbm = BernoulliRBM(16, random_state=1).fit(data[:1000])
print("log Z is", evaluate(rbm, data[:1000])["log_z"]["value"], "and by hand", log_z(rbm.components_, rbm.intercept_visible_, rbm.intercept_hidden_))
show(rbm, data[:1000], "z?steps=1000")`),
);
writeFileSync(join(folder, 'starter.ipynb'), JSON.stringify(notebook));

const flags = ['--no-browser', '--ip=127.0.0.1', `--IdentityProvider.token=${token}`, '--expose-app-in-browser'];
const offline = [
  '--LabApp.news_url=None',
  '--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate',
  '--LabApp.extension_manager=readonly',
];
const server = spawn(
  python,
  ['-m', 'jupyterlab', ...flags, ...offline, ...(process.getuid?.() === 0 ? ['--allow-root'] : [])],
  {
    cwd: folder,
    env: {
      ...process.env,
      PATH: [folder, dirname(python), process.env.PATH].join(delimiter),
      ...Object.fromEntries(['CONFIG', 'DATA'].map((kind) => [`JUPYTER_${kind}_DIR`, join(folder, `.${kind}`)])),
    },
  },
);
let log = '';
server.stderr.on('data', (chunk) => (log += chunk));
const browser = await chromium.launch({ executablePath: findChrome(), args: QUIET_CHROME_FLAGS });
const page = await browser.newPage({ viewport: { width: 1400, height: 1700 }, locale: 'en-GB' });
try {
  const address = () => /http:\/\/127\.0\.0\.1:\d+/.exec(log)?.[0];
  await expect.poll(address).toBeDefined();
  await page.goto(`${address()}/doc/tree/starter.ipynb?token=${token}`);
  await expect(page.getByText('(ipykernel) | Idle')).toBeVisible();
  await page.evaluate(() => window.jupyterapp.commands.execute('notebook:run-all-cells'));

  const outputs = () =>
    page.evaluate(() =>
      window.jupyterapp.shell.currentWidget.model
        .toJSON()
        .cells.flatMap(({ outputs = [] }) => outputs.map(({ text, evalue }) => text ?? evalue))
        .join('\n'),
    );
  expect(await outputs()).toContain('8 of 8 pass');
  const [, ours, byHand] = /log Z is (\S+) and by hand (\S+)/.exec(await outputs()).map(Number);
  expect(ours).toBeCloseTo(byHand, 2);

  const frames = page.locator('iframe[title=rbm-lab]');
  await frames.first().scrollIntoViewIfNeeded();
  await expect(frames.first().contentFrame().locator('[data-part=steps] b')).toHaveText('1,000');
  await frames.last().scrollIntoViewIfNeeded();
  const shownLogZ = async () => parseFloat(await frames.last().contentFrame().getByTestId('log-z').innerText());
  await expect.poll(async () => Math.abs((await shownLogZ()) - byHand)).toBeLessThan(1);
  console.log(
    `In JupyterLab, check.py passes, evaluate gives log Z = ${ours}, and the frame shows ${await shownLogZ()}.`,
  );
} finally {
  await page.screenshot({ path: 'test-results/jupyter.png' });
  await browser.close();
  server.kill();
  server.on('close', () => rmSync(folder, { recursive: true }));
}
