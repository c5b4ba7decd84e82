import { resolve } from 'node:path';
import { build, type InlineConfig } from 'vite';
import type { AboutAssets } from './assets.ts';
import { typesetting } from './typeset.ts';

export function sharedConfig({ version, sizes }: AboutAssets): InlineConfig {
  return {
    configFile: false,
    logLevel: 'warn',
    base: './',
    publicDir: false,
    plugins: [typesetting()],
    define: { ASSET_VERSION: JSON.stringify(version), ASSET_SIZES: JSON.stringify(sizes) },
    // From file://, Chromium refuses a module worker made from a Blob.
    worker: { format: 'iife' },
  };
}

/** The page, the API for pages, and the API and command line for Node. */
export async function buildBundles(aboutAssets: AboutAssets): Promise<void> {
  const shared = sharedConfig(aboutAssets);
  const target = 'es2022';
  await build({
    ...shared,
    root: 'www',
    build: {
      target,
      outDir: resolve('dist'),
      assetsDir: 'page',
      emptyOutDir: true,
      // One script, because a browser never tries again for a part that once failed to arrive.
      cssCodeSplit: false,
      rolldownOptions: { output: { codeSplitting: false } },
      chunkSizeWarningLimit: 1500,
    },
  });

  const api = { target, outDir: 'dist/api', emptyOutDir: false };
  const lib = { entry: 'www/api/browser.ts', formats: ['es' as const], fileName: 'browser' };
  await build({ ...shared, build: { ...api, lib } });

  const input = { node: 'www/api/node.ts', cli: 'www/cli/main.ts', worker: 'www/engine/platforms/node-worker.ts' };
  await build({
    ...shared,
    ssr: { noExternal: true },
    build: { ...api, ssr: true, rolldownOptions: { input, output: { chunkFileNames: '[name]-[hash].js' } } },
  });
}
