import type { KeepProblem } from '../../../engine/file-problems.ts';
import type { Wordings } from '../errors.ts';

export default {
  'not-safetensors': () => '这不是模型或训练存档：它们应是 safetensors 文件。',
  'run-lacks-data': ({ name }) => `这次训练用的是“${name}”，它既不是内置数据集，也不在文件里。`,
  'no-data-fits': ({ visible }) =>
    `模型有 ${visible} 个可见单元，而内置数据集都不是这个长度。请先载入它的数据，再打开模型。`,
  'needs-grey-files': () =>
    '像素采样需要 MNIST 的灰度值，而离线文件装不下它们。请把 train-images-idx3-ubyte.gz 和 t10k-images-idx3-ubyte.gz 拖到本页。',
} satisfies Wordings<KeepProblem>;
