import type { HostProblem } from '../../../engine/problems.ts';
import type { Wordings } from '../errors.ts';

export default {
  'no-simd': () =>
    'rbm-lab 需要支持 SIMD 的 WebAssembly，而此浏览器不支持。请使用 Chrome 91、Firefox 89、Safari 16.4 之后的新版本。',
  'download-failed': ({ name, reason }) => `无法下载 ${name}（${reason}）。请检查网络后重试。`,
  'unknown-data': ({ name }) => `没有名为“${name}”的数据集。内置的有 mnist、mnist-test、bars-and-stripes-4 等。`,
  'worker-died': ({ reason, outOfMemory }) =>
    outOfMemory
      ? '后台线程已停止，很可能是内存不足。请关闭其他程序，或减少隐藏单元、批量或数据。'
      : `后台线程已停止（${reason}）。`,
  'bad-changes': ({ value }) => `changes 应形如 120:k=5,rate=0.05;300:k=1，而不是“${value}”。`,
} satisfies Wordings<HostProblem>;
