import { cpSync, writeFileSync } from 'node:fs';
import { packageCommand, runQuietly } from './shell.ts';

/** Writes the API's type declarations to dist/api/types/. */
export async function buildDeclarations(): Promise<void> {
  await runQuietly(packageCommand('typescript/bin/tsc', '--project', 'tsconfig.api.json'));
  // An installed package has no build/, so the declarations get their own copies of the bindings'.
  cpSync('build/engine/engine.d.ts', 'dist/api/types/engine.d.ts');
  cpSync('build/extras/extras.d.ts', 'dist/api/types/build/extras/extras.d.ts');
  const scope = { type: 'module', imports: { '#engine': './engine.js' } };
  writeFileSync('dist/api/types/package.json', JSON.stringify(scope));
}
