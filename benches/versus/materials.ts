// The files that the contestants read, so that all have the same digits and anneal the same models.
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { build } from 'vite';
import { Data, initSync, Trainer } from '#engine';
import { run } from '../../scripts/shell.ts';
import { CACHE } from '../../scripts/toolchain.ts';

export const FOLDER = 'build/bench';
export const TENSORFLOW_SCRIPTS = ['tfjs-core/dist/tf-core.min.js', 'tfjs-backend-wasm/dist/tf-backend-wasm.min.js'];
export const UPDATES_BEFORE_AIS = 200;

const TENSORFLOW_VERSION = '4.22.0';

function copyTensorFlow(): void {
  const prefix = join(CACHE, `tensorflow-${TENSORFLOW_VERSION}`);
  const files = [...TENSORFLOW_SCRIPTS, 'tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm'];
  const paths = files.map((file) => join(prefix, 'node_modules/@tensorflow', file));
  if (!paths.every((path) => existsSync(path))) {
    console.log(`Installing TensorFlow.js into ${prefix}`);
    const packages = ['core', 'backend-wasm'].map((name) => `@tensorflow/tfjs-${name}@${TENSORFLOW_VERSION}`);
    run('npm', ['install', '--prefix', prefix, '--silent', '--ignore-scripts', ...packages]);
  }
  for (const path of paths) copyFileSync(path, join(FOLDER, basename(path)));
}

/** Gives the digits, for the engine on this thread. */
export async function layOutMaterials(sizes: number[]): Promise<Data> {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  const write = (name: string, ...parts: (Uint8Array | Float32Array)[]): void =>
    writeFileSync(
      join(FOLDER, name),
      Buffer.concat(parts.map((it) => Buffer.from(it.buffer, it.byteOffset, it.byteLength))),
    );

  const engine = readFileSync('dist/assets/engine.wasm');
  initSync({ module: engine });
  write('extras.wasm', readFileSync('dist/assets/extras.wasm'));
  const packed = gunzipSync(readFileSync('dist/assets/mnist/train-bits.gz'));
  const digits = Data.unpack(packed);
  write('digits.packed', packed);
  write('digits.bytes', digits.rows(0, digits.summary().rows));

  for (const hidden of new Set(sizes)) {
    const trainer = new Trainer(digits, { hidden });
    // An untrained model's visible biases are the pixels' log-odds.
    write('base.floats', trainer.parameters().visibleBias);
    trainer.advance({ untilUpdates: UPDATES_BEFORE_AIS, milliseconds: Infinity, unwatched: true });
    const { weights, visibleBias, hiddenBias } = trainer.parameters();
    write(`model-${hidden}.floats`, weights, visibleBias, hiddenBias);
    write(`model-${hidden}.safetensors`, trainer.model());
    trainer.free();
  }

  copyTensorFlow();
  writeFileSync(join(FOLDER, 'index.html'), '<!doctype html><title>Benchmark</title>');
  const lib = { entry: 'benches/versus/in-page.ts', formats: ['es' as const], fileName: 'in-page' };
  await build({ configFile: false, logLevel: 'warn', build: { outDir: FOLDER, emptyOutDir: false, lib } });
  return digits;
}
