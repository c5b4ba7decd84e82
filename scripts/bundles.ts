import { resolve } from 'node:path';
import { build, type InlineConfig } from 'vite';
import { lessonBuilding } from './lessons.ts';
import { typesetting } from './typeset.ts';

export function sharedConfig(assetVersion: string): InlineConfig {
  return {
    configFile: false,
    logLevel: 'warn',
    base: './',
    publicDir: false,
    plugins: [typesetting(), lessonBuilding()],
    define: { ASSET_VERSION: JSON.stringify(assetVersion) },
    // From file://, Chromium refuses a module worker made from a Blob.
    worker: { format: 'iife' },
  };
}

/** The page, the API for pages, and the API and command line for Node. */
export async function buildBundles(assetVersion: string): Promise<void> {
  const shared = sharedConfig(assetVersion);
  const target = 'es2022';
  await build({
    ...shared,
    root: 'www',
    build: { target, outDir: resolve('dist'), assetsDir: 'page', emptyOutDir: true },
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
