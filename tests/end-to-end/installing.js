// Uses rbm-lab as a package, in a project outside the checkout.
import assert from 'node:assert/strict';
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const TSC = resolve('node_modules/typescript/bin/tsc');
const PROGRAM = `
import { createTrainer, type Progress } from 'rbm-lab';
const trainer = await createTrainer({ data: 'bars-and-stripes-3', hidden: 4 });
await trainer.train({ updates: 5 });
const resumed = await createTrainer({ from: await trainer.saveRun() });
const progress: Progress = await resumed.train({ updates: 2 });
// @ts-expect-error -- this would compile if the types had decayed to any
const wrong: string = resumed.settings.hidden;
console.log(progress.updates, wrong);
`;

/** `install` gets the new project's folder, and a way to run a command there. */
export async function checkInstalled(install, env) {
  const project = mkdtempSync(join(tmpdir(), 'rbm-lab-user-'));
  // Those of an outer `npm test` would point npm back at the checkout.
  const clean = Object.entries({ ...process.env, ...env }).filter(([name]) => !/^npm_|^FORCE_COLOR$/.test(name));
  const options = { cwd: project, env: Object.fromEntries(clean), encoding: 'utf8' };
  const run = (command) => execSync(command, options).trim();
  let server;
  try {
    writeFileSync(join(project, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
    install(project, run);

    const bin = join(project, 'node_modules/.bin/rbm-lab');
    const { examples } = JSON.parse(run(`"${bin}" train --hidden 8 --updates 20 --out model.safetensors --json`));
    assert.equal(examples, 20 * 64);
    assert.ok(statSync(join(project, 'model.safetensors')).size > 784 * 8 * 4);

    writeFileSync(join(project, 'program.ts'), PROGRAM);
    run(`node "${TSC}" --strict --module nodenext --target esnext program.ts`);
    assert.equal(run('node program.js'), '7 4');

    server = spawn(bin, ['--port', '0', '--no-open'], options);
    const [url] = /http:\/\/127\.0\.0\.1:\S+/.exec((await once(server.stdout, 'data'))[0]);
    for (const path of ['', 'assets/engine.wasm', 'assets/mnist/train-bits.gz', 'rbm-lab.html']) {
      assert.equal((await fetch(url + path, { method: 'HEAD' })).status, 200, path);
    }
  } finally {
    server?.kill();
    rmSync(project, { recursive: true });
  }
}
