// Turns the crate into three WebAssembly modules, each by way of cargo, wasm-bindgen and wasm-opt.
import { copyFileSync, cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fail, outputOf, packageCommand, runQuietly } from './shell.ts';
import { hashOfCrate } from './source-hash.ts';
import { say, step } from './steps.ts';
import { setUpToolchain, WASM_TARGET } from './toolchain.ts';
import { BINDGEN_SOURCE, installBindgen } from './tools.ts';

/** Each is a feature of the crate. The engine is not last, so that its optimizing overlaps another's compiling. */
const MODULES = ['import', 'engine', 'extras'];

/** rustc has optimized the code already. -O3 takes half a minute to save 1% more, so only the first download gets it. */
const passesFor = (module: string): string[] =>
  module === 'engine' ? ['-O3'] : ['--duplicate-function-elimination', '--remove-unused-module-elements'];

const WASM_OPT_FLAGS = [
  // Similar functions then lie side by side, which gzip rewards with 3%.
  '--reorder-functions-by-name',
  // Nothing reads which tools made a module.
  '--strip-producers',
  '--strip-target-features',
  '--enable-simd',
  '--enable-bulk-memory',
  '--enable-nontrapping-float-to-int',
  '--enable-sign-ext',
];

/** Bindings go to build/NAME/, and the module itself to `assets` as NAME.wasm. */
export async function buildWasm(assets: string, quick: boolean): Promise<void> {
  setUpToolchain();
  // cargo would compile all three again each time, as each overwrites the one before. So we keep the finished ones.
  const target = targetFolder();
  const kept = join(target, quick ? 'quick-modules' : 'modules');
  const [stamp, inputs] = [join(kept, 'inputs.txt'), hashOfInputs()];
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === inputs) {
    say('The WebAssembly modules are up to date');
  } else {
    rmSync(kept, { recursive: true, force: true });
    await buildModules(target, kept, quick);
    writeFileSync(stamp, inputs);
  }
  for (const name of MODULES) {
    rmSync(join('build', name), { recursive: true, force: true });
    cpSync(join(kept, name), join('build', name), { recursive: true });
    copyFileSync(join(kept, `${name}.wasm`), join(assets, `${name}.wasm`));
  }
}

/** Everything that decides what the modules are: the code, the tools and their flags. */
function hashOfInputs(): string {
  const settings = ['.cargo/config.toml', 'scripts/wasm.ts', 'node_modules/binaryen/package.json'];
  const flags = Object.entries(process.env).filter(([name]) => /^(CARGO_PROFILE_|.*RUSTFLAGS$)/.test(name));
  const tools = JSON.stringify([outputOf('rustc', ['--version']), hashOfCrate(BINDGEN_SOURCE), flags]);
  return hashOfCrate('.', tools, ...settings.map((file) => readFileSync(file)));
}

async function buildModules(target: string, folder: string, quick: boolean): Promise<void> {
  // Most of this work keeps only one core busy, so whatever can run beside cargo does.
  const bindgen = installBindgen();
  let turn: Promise<unknown> = Promise.resolve();
  const modules = MODULES.map(async (name, index) => {
    const title = `module ${index + 1} of ${MODULES.length}, ${name}`;
    // cargo writes every module to the same file, so they are compiled in turn.
    const compiled = turn.then(() =>
      step(`Compiling ${title}`, () => compile(name, target, join(folder, name), quick)),
    );
    turn = compiled;
    const [program, module] = await Promise.all([bindgen, compiled]);

    await runQuietly([program, module, join(folder, name), name]);
    const [bound, shipped] = [join(folder, name, `${name}_bg.wasm`), join(folder, `${name}.wasm`)];
    if (quick) copyFileSync(bound, shipped);
    else await step(`Optimizing ${title}`, () => optimize(bound, shipped, passesFor(name)));
  });
  // Waiting for all of them means that a failed build leaves nothing running.
  await Promise.allSettled([bindgen, ...modules]);
  await Promise.all(modules);
}

async function compile(name: string, target: string, folder: string, quick: boolean): Promise<string> {
  // Without the rlib that the tests link to, the compiler skips all the code that this module does not export.
  const library = ['--lib', '--crate-type', 'cdylib', '--no-default-features'];
  const features = ['--features', `${name},import-dependencies`];
  const profile = ['--profile', quick ? 'dev' : 'release'];
  await runQuietly(['cargo', 'rustc', '--locked', '--target', WASM_TARGET, ...library, ...features, ...profile]);

  mkdirSync(folder, { recursive: true });
  const module = join(folder, 'compiled.wasm');
  copyFileSync(join(target, WASM_TARGET, quick ? 'debug' : 'release', 'rbm_lab.wasm'), module);
  return module;
}

/** It is usually target/, but cargo's settings can move it. */
function targetFolder(): string {
  const metadata = outputOf('cargo', ['metadata', '--no-deps', '--format-version', '1']);
  if (!metadata) fail('"cargo metadata" failed');
  return (JSON.parse(metadata) as { target_directory: string }).target_directory;
}

function optimize(input: string, output: string, passes: string[]): Promise<void> {
  return runQuietly(packageCommand('binaryen/bin/wasm-opt', input, '-o', output, ...passes, ...WASM_OPT_FLAGS));
}
