import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from './shell.ts';
import type { Toolchain } from './toolchain.ts';

/** Compiles the crate. Bindings go to build/NAME/, and the module itself to `assets` as NAME.wasm. */
export function buildWasm(toolchain: Toolchain, assets: string, quick: boolean): void {
  const build = (name: string, cargoArgs: string[]): void => {
    const folder = join('build', name);
    const options = ['--target', 'web', '--no-pack', '--mode', toolchain.wasmPackMode, quick ? '--dev' : '--release'];
    run('wasm-pack', ['--quiet', 'build', ...options, '--out-dir', folder, '--out-name', name, '--', ...cargoArgs]);
    copyFileSync(join(folder, `${name}_bg.wasm`), join(assets, `${name}.wasm`));
  };
  build('engine', ['--locked']);
  for (const name of ['landscape', 'import']) build(name, ['--locked', '--no-default-features', '--features', name]);
}
