// Builds dist/. For development, --quick skips optimization and declarations, and --page also keeps the last wasm.
// Both leave out the offline file, unless --offline is given.
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { buildAssets, fingerprint } from './assets.ts';
import { buildBundles } from './bundles.ts';
import { buildOfflineFile } from './offline.ts';
import { runPackage } from './shell.ts';
import { setUpToolchain } from './toolchain.ts';
import { buildWasm } from './wasm.ts';

const ASSETS = 'build/assets';
const flag = { type: 'boolean', default: false } as const;
const { quick, page, offline } = parseArgs({ options: { quick: flag, page: flag, offline: flag } }).values;

if (!page) {
  rmSync(ASSETS, { recursive: true, force: true });
  mkdirSync(ASSETS, { recursive: true });
  buildWasm(setUpToolchain(), ASSETS, quick);
  await buildAssets(ASSETS);
}
const isWhole = !quick && !page;
const assetVersion = fingerprint(ASSETS);
await buildBundles(assetVersion);
cpSync(ASSETS, 'dist/assets', { recursive: true });
if (isWhole || offline) await buildOfflineFile(ASSETS, assetVersion);
if (isWhole) {
  runPackage('typescript/bin/tsc', ['--project', 'tsconfig.api.json']);
  // An installed package has no build/, so the declarations get their own `#engine`.
  cpSync('build/engine/engine.d.ts', 'dist/api/types/engine.d.ts');
  const scope = { type: 'module', imports: { '#engine': './engine.js' } };
  writeFileSync('dist/api/types/package.json', JSON.stringify(scope));
}
console.log('Built dist/');
