// Runs a Python file with scikit-learn and safetensors, which are installed into the cache if need be.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { run } from './shell.ts';
import { CACHE } from './toolchain.ts';

const folder = join(CACHE, 'python');
const python = join(folder, process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python');
if (!existsSync(python)) run('python3', ['-m', 'venv', folder]);
run(python, ['-m', 'pip', 'install', '--quiet', 'scikit-learn', 'safetensors']);
run(python, process.argv.slice(2));
