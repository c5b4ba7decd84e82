// Builds dist/. For development, --quick skips optimization and declarations, and --page also keeps the last wasm.
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { buildAssets, fingerprint } from './assets.ts';
import { buildBundles } from './bundles.ts';
import { runPackage } from './shell.ts';
import { setUpToolchain } from './toolchain.ts';
import { buildWasm } from './wasm.ts';

const ASSETS = 'build/assets';
const flag = { type: 'boolean', default: false } as const;
const { quick, page } = parseArgs({ options: { quick: flag, page: flag } }).values;

if (!page) {
  rmSync(ASSETS, { recursive: true, force: true });
  mkdirSync(ASSETS, { recursive: true });
  buildWasm(setUpToolchain(), ASSETS, quick);
  await buildAssets(ASSETS);
}
await buildBundles(fingerprint(ASSETS));
cpSync(ASSETS, 'dist/assets', { recursive: true });
if (!quick && !page) {
  runPackage('typescript/bin/tsc', ['--project', 'tsconfig.api.json']);
  // An installed package has no build/, so the declarations get their own `#engine`.
  cpSync('build/engine/engine.d.ts', 'dist/api/types/engine.d.ts');
  const scope = { type: 'module', imports: { '#engine': './engine.js' } };
  writeFileSync('dist/api/types/package.json', JSON.stringify(scope));
}
console.log('Built dist/');
