import init from '#engine';
import { loadAsset, loadOnce } from './assets.ts';
import { problemError } from './problems.ts';

/** The smallest module with a SIMD type: one function signature, () → v128. */
const SIMD_PROBE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]);

/** Compiled once, and handed to every worker. */
export const compileModule = loadOnce(async (name): Promise<WebAssembly.Module> => {
  if (typeof WebAssembly !== 'object' || !WebAssembly.validate(SIMD_PROBE)) throw problemError({ code: 'no-simd' });
  // A valid module that does not compile has been forbidden.
  await WebAssembly.compile(SIMD_PROBE).catch(() => {
    throw problemError({ code: 'forbidden', needs: "script-src 'wasm-unsafe-eval'" });
  });
  const file = `${name}.wasm`;
  return WebAssembly.compile(await loadAsset(file)).catch((error: Error) => {
    throw problemError({ code: 'download-failed', name: file, reason: error.message });
  });
});

const instantiate = loadOnce(async (name) => init({ module_or_path: await compileModule(name) }));

/** Makes `#engine` usable on this thread, for light work such as checking settings. */
export async function loadEngine(): Promise<void> {
  await instantiate('engine');
}
