import { execSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { findProgram } from '../../scripts/shell.ts';
import { atUpdate, expect, FIRST_VISIT, test } from './fixtures.js';
import { checkInstalled, makeStandIn, optionsIn } from './installing.js';

test("installed from npm pack's tarball with no Rust in reach, it trains, serves and imports", async () => {
  const PATH = test.info().outputPath('programs');
  mkdirSync(PATH);
  for (const program of ['node', 'npm']) symlinkSync(findProgram(program), join(PATH, program));
  const install = (project, run) => {
    const tarball = execSync(`npm pack --ignore-scripts --silent --pack-destination "${project}"`);
    run(`npm install --offline --no-audit ./${String(tarball).trim()}`);
  };
  await checkInstalled(install, { PATH });
});

test('our install scripts leave a working command after a global install from git', () => {
  const [repository, prefix] = ['repository', 'global'].map((name) => test.info().outputPath(name));
  makeStandIn(repository);
  mkdirSync(join(prefix, 'lib'), { recursive: true });
  const run = (command) => execSync(command, optionsIn(prefix)).trim();
  const url = `git+${pathToFileURL(repository).href}`;
  run(`npm install --global --prefix "${prefix}" --allow-git=root --offline --no-audit "${url}"`);
  expect(run(`"${join(prefix, process.platform === 'win32' ? '' : 'bin', 'stand-in')}"`)).toBe('built');
});

test('the module that training needs is under 350 KB gzipped', () => {
  expect(gzipSync(readFileSync('dist/assets/engine.wasm')).length).toBeLessThan(350_000);
});

test('a plain static host serves it under a sub-path', FIRST_VISIT, async ({ page }) => {
  const FOLDER = '/courses/week-7/';
  const types = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };
  const missing = [];
  const host = createServer((request, response) => {
    const [path] = request.url.split('?');
    const file = join('dist', path.slice(FOLDER.length) || 'index.html');
    if (!path.startsWith(FOLDER) || !existsSync(file)) return void (missing.push(path), response.writeHead(404).end());
    const body = readFileSync(file);
    response.writeHead(200, { 'Content-Type': types[extname(file)] ?? 'application/octet-stream' }).end(body);
  });
  await once(host.listen(0, '127.0.0.1'), 'listening');
  try {
    await page.goto(`http://127.0.0.1:${host.address().port}${FOLDER}#/train?at=5`);
    await atUpdate(page, 5);
    await page.getByRole('button', { name: 'Share' }).click();
    await expect(page.getByLabel('Link to this screen')).toHaveValue(new RegExp(`${FOLDER}#/train`));
    expect(missing).toEqual([]);
  } finally {
    host.close();
  }
});
