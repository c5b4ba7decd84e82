import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram, outputOf, run } from './shell.ts';
import { CACHE } from './toolchain.ts';

const IS_WINDOWS = process.platform === 'win32';

const pythonIn = (folder: string): string => join(folder, IS_WINDOWS ? 'Scripts/python.exe' : 'bin/python');

function installWithPip(folder: string, packages: string[]): string {
  const python = pythonIn(folder);
  if (!existsSync(python)) {
    console.log(`Installing ${packages.join(', ')} into ${folder}`);
    run('python3', ['-m', 'venv', folder]);
  }
  run(python, ['-m', 'pip', 'install', '--quiet', ...packages]);
  return python;
}

/** A Python that has scikit-learn, safetensors and pandas, which are installed into the cache if need be. */
export function setUpPython(): string {
  return installWithPip(join(CACHE, 'python'), ['scikit-learn', 'safetensors', 'pandas']);
}

export const NO_PYTHON =
  'Python 3.11 or later, with venv, was not found. So ruff, mypy and the tests of course/ were skipped.';

/** A Python that has the tools which check ours, at fixed versions. Nothing, if this machine has no Python for them. */
export function setUpPythonChecks(): string | undefined {
  const probe = 'import ensurepip, sys; assert sys.version_info >= (3, 11)';
  if (outputOf('python3', ['-c', probe]) === undefined) return undefined;
  const tools = ['ruff==0.17.8', 'mypy==2.5.0', 'pytest==9.2.0', 'numpy==2.4.6', 'scikit-learn==1.9.1'];
  return installWithPip(join(CACHE, 'python-checks'), tools);
}

export function setUpJupyter(): string {
  return installWithPip(join(CACHE, 'jupyter'), ['jupyterlab', 'numpy', 'scikit-learn']);
}

/** Another that has PyTorch. conda-forge's build for the CPU is far smaller than PyPI's, which brings CUDA. */
export function setUpPyTorch(): string {
  const folder = join(CACHE, 'pytorch');
  const python = pythonIn(folder);
  if (outputOf(python, ['-c', 'import numpy, torch']) !== undefined) return python;
  if (IS_WINDOWS || !findProgram('micromamba')) return installWithPip(folder, ['torch', 'numpy']);
  console.log(`Installing pytorch-cpu and numpy into ${folder}`);
  run('micromamba', ['create', '--yes', '--quiet', '-p', folder, '-c', 'conda-forge', 'pytorch-cpu', 'numpy']);
  return python;
}
