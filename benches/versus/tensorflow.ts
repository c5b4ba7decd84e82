// A plain RBM in TensorFlow.js, on its WebAssembly back end with SIMD and one thread.
import { PIXELS, secondsSince, type Player, type ReadFile, type Recipe } from './contestant.ts';
import type { Tensor, TensorFlow } from './tensorflow-types.ts';

declare const tf: TensorFlow;

const PROBE_ROWS = 64;

/** W is kept both ways round, because only products without a transpose take the back end's fast path. */
type Model = Record<'up' | 'down' | 'visibleBias' | 'hiddenBias', Tensor>;

const hiddenInputs = (model: Model, visible: Tensor): Tensor => tf.add(tf.matMul(visible, model.up), model.hiddenBias);
const visibleInputs = (model: Model, hidden: Tensor): Tensor =>
  tf.add(tf.matMul(hidden, model.down), model.visibleBias);

/** `Math.random` is much faster than the generator behind `tf.randomUniform`. */
function sample(probabilities: Tensor): Tensor {
  const bits = probabilities.dataSync().slice();
  for (let index = 0; index < bits.length; index++) bits[index] = Number(Math.random() < (bits[index] ?? 0));
  return tf.tensor(bits, probabilities.shape);
}

/** `chains` are the hidden states that the last update ended with. */
function update(model: Model, data: Tensor, chains: Tensor, recipe: Recipe): [Model, Tensor] {
  const pData = tf.sigmoid(hiddenInputs(model, data));
  let [fantasy, pFantasy] = [data, pData];
  for (let step = 0; step < recipe.k; step++) {
    const hidden = step === 0 && recipe.method === 'pcd' ? chains : sample(pFantasy);
    fantasy = sample(tf.sigmoid(visibleInputs(model, hidden)));
    pFantasy = tf.sigmoid(hiddenInputs(model, fantasy));
  }
  const share = recipe.rate / recipe.batch;
  const signed = tf.concat([tf.mul(pData, share), tf.mul(pFantasy, -share)]);
  const up = tf.add(model.up, tf.matMul(tf.transpose(tf.concat([data, fantasy])), signed));
  const visibleBias = tf.add(model.visibleBias, tf.mul(tf.sum(tf.sub(data, fantasy), 0), share));
  const hiddenBias = tf.add(model.hiddenBias, tf.sum(signed, 0));
  return [{ up, down: tf.transpose(up), visibleBias, hiddenBias }, recipe.method === 'pcd' ? sample(pFantasy) : chains];
}

/** From independent pixels with log-odds `base` to the model, in equal steps of coldness. */
function annealedLogZ(model: Model, base: Tensor, steps: number, chains: number): number {
  const excess = tf.sub(model.visibleBias, base);
  let visible = sample(tf.sigmoid(tf.add(tf.zeros([chains, PIXELS]), base)));
  let logs = tf.zeros([chains]);
  for (let step = 0; step < steps; step++) {
    const [now, next, before] = [step / steps, (step + 1) / steps, [visible, logs]];
    [visible, logs] = tf.tidy((): [Tensor, Tensor] => {
      const inputs = hiddenInputs(model, visible);
      const cooled = tf.mul(inputs, next);
      const fromHidden = tf.sum(tf.sub(tf.softplus(cooled), tf.softplus(tf.mul(inputs, now))), 1);
      const gain = tf.add(fromHidden, tf.mul(tf.sum(tf.mul(visible, excess), 1), next - now));
      const coupling = tf.matMul(tf.mul(sample(tf.sigmoid(cooled)), next), model.down);
      return [sample(tf.sigmoid(tf.add(coupling, tf.add(base, tf.mul(excess, next))))), tf.add(logs, gain)];
    });
    tf.dispose(before);
  }
  const [logSum = NaN] = tf.add(tf.logSumExp(logs), tf.sum(tf.softplus(base))).dataSync();
  return logSum - Math.log(chains) + (model.hiddenBias.shape[0] ?? NaN) * Math.LN2;
}

export async function tensorFlow(read: ReadFile): Promise<Player> {
  tf.wasm.setWasmPaths('/bench/');
  tf.wasm.setThreadsCount(1);
  const isReady = (await tf.setBackend('wasm')) && (await tf.env().getAsync('WASM_HAS_SIMD_SUPPORT'));
  if (!isReady) throw new Error('TensorFlow.js has no WebAssembly back end with SIMD');

  const floats = async (name: string): Promise<Float32Array> => new Float32Array((await read(name)).buffer);
  const digits = new Float32Array(await read('digits.bytes'));
  const rows = digits.length / PIXELS;
  const rowsFrom = (first: number, count: number): Tensor =>
    tf.tensor(digits.subarray(first * PIXELS, (first + count) * PIXELS), [count, PIXELS]);
  const base = tf.tensor(await floats('base.floats'), [PIXELS]);

  let [model, chains, recipe] = [{} as Model, tf.zeros([1]), {} as Recipe];
  let batchesDone = 0;
  const replace = (make: () => [Model, Tensor]): null => {
    const before = [model.up, model.down, model.visibleBias, model.hiddenBias, chains];
    [model, chains] = tf.tidy(make);
    tf.dispose(before.filter((tensor) => tensor !== chains));
    return null;
  };
  const modelOf = (down: Tensor, visibleBias: Tensor, hiddenBias: Tensor): Model => ({
    up: tf.transpose(down),
    down,
    visibleBias,
    hiddenBias,
  });

  return {
    about: () => Promise.resolve(`TensorFlow.js ${tf.version_core}`),
    begin(wanted) {
      [recipe, batchesDone] = [wanted, 0];
      const { hidden, batch } = recipe;
      const fresh = (): Model =>
        modelOf(tf.randomNormal([hidden, PIXELS], 0, 0.02), tf.add(base, 0), tf.zeros([hidden]));
      return Promise.resolve(replace(() => [fresh(), tf.zeros([batch, hidden])]));
    },
    train(updates) {
      const start = performance.now();
      for (const end = batchesDone + updates; batchesDone < end; batchesDone++) {
        const first = (batchesDone % Math.floor(rows / recipe.batch)) * recipe.batch;
        replace(() => update(model, rowsFrom(first, recipe.batch), chains, recipe));
      }
      return Promise.resolve(secondsSince(start));
    },
    reconstructionError() {
      const [total = NaN] = tf.tidy(() => {
        const probe = tf.concat(
          Array.from({ length: PROBE_ROWS }, (_, row) => rowsFrom(Math.floor((row * rows) / PROBE_ROWS), 1)),
        );
        const rebuilt = tf.sigmoid(visibleInputs(model, sample(tf.sigmoid(hiddenInputs(model, probe)))));
        return tf.sum(tf.squaredDifference(probe, rebuilt)).dataSync();
      });
      return Promise.resolve(total / PROBE_ROWS);
    },
    async open(hidden) {
      const values = await floats(`model-${hidden}.floats`);
      const weights = hidden * PIXELS;
      const part = (from: number, to: number, ...shape: number[]): Tensor =>
        tf.tensor(values.subarray(from, to), shape);
      return replace(() => [
        modelOf(
          part(0, weights, hidden, PIXELS),
          part(weights, weights + PIXELS, PIXELS),
          part(weights + PIXELS, values.length, hidden),
        ),
        chains,
      ]);
    },
    anneal(schedule) {
      const start = performance.now();
      const logZ = tf.tidy(() => annealedLogZ(model, base, schedule.steps, schedule.chains));
      return Promise.resolve({ seconds: secondsSince(start), logZ });
    },
  };
}
