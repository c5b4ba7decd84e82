// Uses rbm-lab as a package, in a project outside the checkout.
import assert from 'node:assert/strict';
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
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

/** The options for a command that a user types in this folder. */
export function optionsIn(cwd, env) {
  // The variables of an outer `npm test` would point npm back at the checkout.
  const clean = Object.entries({ ...process.env, ...env }).filter(([name]) => !/^npm_|^FORCE_COLOR$/.test(name));
  return { cwd, env: Object.fromEntries(clean), encoding: 'utf8' };
}

/** Makes a git repository with our install scripts and a build that takes no time. Its command prints "built". */
export function makeStandIn(folder) {
  const { prepare } = JSON.parse(readFileSync('package.json', 'utf8')).scripts;
  const manifest = {
    name: 'stand-in',
    version: '1.0.0',
    type: 'module',
    bin: 'command.js',
    files: ['command.js', 'built.js'],
    scripts: { prepare, build: 'node scripts/install-packages.js && node build.js' },
    devDependencies: { helper: 'file:helper' },
  };
  const files = {
    'package.json': JSON.stringify(manifest),
    'helper/package.json': JSON.stringify({ name: 'helper', version: '1.0.0' }),
    'helper/index.js': `module.exports = 'console.log("built")';`,
    'build.js': `import fs from 'node:fs'; import code from 'helper'; fs.writeFileSync('built.js', code);`,
    'command.js': `#!/usr/bin/env node\nimport './built.js';`,
  };
  mkdirSync(join(folder, 'helper'), { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  cpSync('scripts', join(folder, 'scripts'), { recursive: true });
  const run = (command) => execSync(command, optionsIn(folder));
  run('npm install --package-lock-only --ignore-scripts --offline --no-audit');
  run('git init --quiet && git add .');
  run('git -c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false commit --quiet -m Stand-in');
}

/** `install` gets the new project's folder, and a way to run a command there. */
export async function checkInstalled(install, env) {
  const project = mkdtempSync(join(tmpdir(), 'rbm-lab-user-'));
  const options = optionsIn(project, env);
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
