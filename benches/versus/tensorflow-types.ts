// The little of TensorFlow.js that the benchmark uses. It is installed only on demand, so tsc cannot see its own types.

export interface Tensor {
  shape: number[];
  dataSync(): Float32Array;
}

type Binary = (a: Tensor | number, b: Tensor | number) => Tensor;
type Unary = (x: Tensor) => Tensor;
type Reduction = (x: Tensor, axis?: number) => Tensor;

export type TensorFlow = Record<'add' | 'sub' | 'mul' | 'squaredDifference', Binary> &
  Record<'sigmoid' | 'softplus' | 'transpose', Unary> &
  Record<'sum' | 'logSumExp', Reduction> & {
    version_core: string;
    wasm: { setWasmPaths(folder: string): void; setThreadsCount(count: number): void };
    env(): { getAsync(flag: string): Promise<unknown> };
    setBackend(name: string): Promise<boolean>;
    tensor(values: Float32Array, shape: number[]): Tensor;
    zeros(shape: number[]): Tensor;
    randomNormal(shape: number[], mean: number, spread: number): Tensor;
    concat(parts: Tensor[]): Tensor;
    matMul(a: Tensor, b: Tensor): Tensor;
    tidy<Kept>(work: () => Kept): Kept;
    dispose(tensors: unknown): void;
  };
