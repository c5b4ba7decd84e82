import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { run } from './shell.ts';
import { CACHE } from './toolchain.ts';

/** A Python that has scikit-learn and safetensors, which are installed into the cache if need be. */
export function setUpPython(): string {
  const folder = join(CACHE, 'python');
  const python = join(folder, process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python');
  if (!existsSync(python)) {
    console.log(`Installing scikit-learn and safetensors into ${folder}`);
    run('python3', ['-m', 'venv', folder]);
  }
  run(python, ['-m', 'pip', 'install', '--quiet', 'scikit-learn', 'safetensors']);
  return python;
}
