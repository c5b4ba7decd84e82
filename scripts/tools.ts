// The tools that cargo compiles for us. Each is pinned, down to its dependencies, and compiled once for every clone.
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fail, runQuietly } from './shell.ts';
import { hashOfCrate } from './source-hash.ts';
import { step } from './steps.ts';
import { CACHE } from './toolchain.ts';

export const BINDGEN_SOURCE = 'tools/bindgen';

interface Tool {
  program: string;
  /** It names the tool's folder, so that another version is installed beside this one and never mistaken for it. */
  version: string;
  /** The arguments that tell `cargo install` what to compile. */
  source: string[];
}

/** The only tool that building needs. */
export const installBindgen = (): Promise<string> => install(ours('rbm-lab-bindgen'));

export const installTestRunner = (): Promise<string> =>
  install(ours('wasm-bindgen-test-runner', '--features', 'test-runner'));

/** The lockfiles of 0.15.0 and 0.15.1 need Rust 1.91, and we promise 1.90. */
export const installWasmPack = (): Promise<string> => install(published('wasm-pack', '0.14.0'));

export const installGeckodriver = (): Promise<string> => install(published('geckodriver', '0.37.1'));

function published(program: string, version: string): Tool {
  return { program, version, source: [program, '--version', version] };
}

function ours(program: string, ...options: string[]): Tool {
  checkBindgenVersion();
  return { program, version: hashOfCrate(BINDGEN_SOURCE), source: ['--path', BINDGEN_SOURCE, ...options] };
}

/** wasm-bindgen's library and its commands share a format that can change with any release. */
function checkBindgenVersion(): void {
  const locked = (folder: string): string | undefined =>
    /name = "wasm-bindgen-shared"\s+version = "(.+)"/.exec(readFileSync(join(folder, 'Cargo.lock'), 'utf8'))?.[1];
  const [engine, tool] = [locked('.'), locked(BINDGEN_SOURCE)];
  if (engine !== tool) {
    fail(
      `Cargo.lock has wasm-bindgen ${engine}, but ${BINDGEN_SOURCE} has ${tool}.` +
        ` Write ${engine} into ${BINDGEN_SOURCE}/Cargo.toml, and run "cargo update" in that folder.`,
    );
  }
}

/** Gives the program's path, after compiling it if it is not in the cache yet. */
async function install({ program, version, source }: Tool): Promise<string> {
  const root = join(CACHE, `${program}-${version}`);
  const path = join(root, 'bin', process.platform === 'win32' ? `${program}.exe` : program);
  if (existsSync(path)) return path;

  const scratch = mkdtempSync(join(tmpdir(), 'rbm-lab-'));
  const options = ['--locked', '--force', '--root', root, '--target-dir', scratch];
  // These tools run for a second or two, and optimizing them would take minutes.
  const unoptimized = { CARGO_PROFILE_RELEASE_OPT_LEVEL: '0', CARGO_PROFILE_RELEASE_LTO: 'off' };
  // The engine's dependencies then go first, and a tool gets the core that is idle while the engine itself compiles.
  const priority = constants.priority.PRIORITY_BELOW_NORMAL;
  try {
    await step(`Compiling the tool ${program} (first time only)`, () =>
      runQuietly(['cargo', 'install', ...source, ...options], unoptimized, priority),
    );
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  return path;
}
