// Builds dist/. For development, --quick skips optimization and declarations, and --page also keeps the last wasm.
// Both leave out the offline file, unless --offline is given.
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { buildAssets, describeAssets } from './assets.ts';
import { buildDeclarations } from './declarations.ts';
import { failWith } from './shell.ts';
import { say, step } from './steps.ts';
import { buildWasm } from './wasm.ts';

const ASSETS = 'build/assets';
const flag = { type: 'boolean', default: false } as const;
const { quick, page, offline } = parseArgs({ options: { quick: flag, page: flag, offline: flag } }).values;

if (!page) {
  rmSync(ASSETS, { recursive: true, force: true });
  mkdirSync(ASSETS, { recursive: true });
  await buildWasm(ASSETS, quick).catch(failWith);
  await step('Packing MNIST', () => buildAssets(ASSETS));
}
// These check the lessons against the screens, whose code imports the bindings that were only just written.
const { buildBundles } = await import('./bundles.ts');
const { buildMathFont, mathFontLicence } = await import('./math-font.ts');
const { buildOfflineFile } = await import('./offline.ts');

const isWhole = !quick && !page;
const aboutAssets = describeAssets(ASSETS);
await step('Cutting the math font down', buildMathFont).catch(failWith);
await step('Bundling the page, the API and the commands', () => buildBundles(aboutAssets));
writeFileSync('dist/page/math-font-licence.txt', mathFontLicence());
cpSync(ASSETS, 'dist/assets', { recursive: true });
await Promise.all([
  isWhole && step('Writing the type declarations', buildDeclarations).catch(failWith),
  (isWhole || offline) && step('Bundling the offline file', () => buildOfflineFile(ASSETS, aboutAssets)),
]);
say('Built dist/');
