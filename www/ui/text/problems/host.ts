import { OLDEST_BROWSERS, type BundleFault, type HostDetail, type HostProblem } from '../../../engine/problems.ts';
import type { Wordings } from '../errors.ts';

const DETAILS: Record<HostDetail, string> = {
  damaged: '收到的文件已损坏',
  'not-in-offline-file': '离线文件中没有它',
  network: '网络请求失败',
  'did-not-start': '无法启动',
};

const BACKUP_FAULTS: Record<BundleFault, string> = {
  foreign: '不是备份文件。备份文件由“文件 → 备份”生成',
  newer: '是更新版本的 rbm-lab 生成的备份，请先升级再恢复',
  'cut-short': '是不完整的备份，请重新复制或下载',
  changed: '是已损坏或被改动过的备份',
};

const lacking = (feature: string): string =>
  `rbm-lab 需要 ${feature}，而此浏览器不支持。请使用 ${OLDEST_BROWSERS.join('、')} 或更新的版本。`;

export default {
  'no-simd': () => lacking('WebAssembly SIMD'),
  'old-browser': ({ lacks }) => lacking(lacks),
  forbidden: ({ needs }) => `此网站的内容安全策略阻止了 rbm-lab，网站管理员需要允许 ${needs}。`,
  'download-failed': ({ name, reason, detail }) =>
    `无法下载 ${name}（${detail ? DETAILS[detail] : reason}）。请检查网络后重试。`,
  'unknown-data': ({ name }) => `没有名为“${name}”的数据集。内置的有 mnist、mnist-test、bars-and-stripes-4 等。`,
  'worker-died': ({ reason, detail, outOfMemory }) =>
    outOfMemory
      ? '后台线程已停止，很可能是内存不足。请关闭其他程序，或减少隐藏单元、批量或数据。'
      : `后台线程已停止（${detail ? DETAILS[detail] : reason}）。`,
  'ambiguous-number': ({ typed, readings }) => `“${typed}”可能是 ${readings.join(' 或 ')}，请输入你想要的那一个。`,
  'bad-changes': ({ value }) => `changes 应形如 120:k=5,rate=0.05;300:k=1，而不是“${value}”。`,
  'unknown-parameter': ({ name, known }) => `此页面没有名为“${name}”的参数。可用的有 ${known.join('、')}。`,
  'too-many-models': ({ most }) => `“对比”一次最多容纳 ${most} 组；请先移除一组。`,
  'too-many-checkpoints': ({ files, megabytes }) =>
    `一次训练的检查点最多 ${files} 个文件，共 ${megabytes} MB；请只选其中一部分。`,
  'unnumbered-checkpoints': () => '无法确定这些检查点的顺序；请在每个文件名里写上不同的数字，如 epoch-12.npz。',
  'unlike-model': ({ name }) => `“${name}”已损坏，或者不是与其他文件同样大小的模型。`,
  'bad-runs': ({ value }) => `runs 应列出二到四组训练，形如 k=1;k=10;method=pcd,rate=0.05，而不是“${value}”。`,
  'seed-in-runs': () => '对比的各组训练共用一个种子，请把 seed 写在 runs 之外。要尝试多个种子，请用“多个种子”。',
  'bad-sweep': ({ value }) =>
    `vary 应是种子以外的一项设置和至多 12 个不同的值，形如 hidden=1,2,4,8，而不是“${value}”。`,
  'no-such-part': ({ name }) => `此页面没有名为“${name}”的部分可供显示。`,
  'drawing-of-other-size': ({ name }) => `链接中的“${name}”是为另一种大小的模型画的，所以没有显示。`,
  'not-safetensors': () => '这不是模型或训练存档：它们应是 safetensors 文件，或含有权重和两组偏置的 .npz、.mat 文件。',
  'run-lacks-data': ({ name }) => `这次训练用的是“${name}”，它既不是内置数据集，也不在文件里。`,
  'no-data-fits': ({ visible }) =>
    `模型有 ${visible} 个可见单元，而内置数据集都不是这个长度。请先载入它的数据，再打开模型。`,
  'from-and-on': () => 'from 用于继续训练，on 用于添加一层，只能给出其中一个。',
  'run-gone': () => '此浏览器中已经没有那次训练了。',
  'other-data': ({ name }) => `这些不是“${name}”的数据。需要相同的文件并以相同的修正读取，或者含有这些数据的训练存档。`,
  'other-model': ({ given, name }) => `“${given}”不是这里需要的模型“${name}”。`,
  'lesson-lacks': ({ names }) => `课程需要 ${names}，但此浏览器中已经没有了。请试讲用到它的那一步，并在那里提供文件。`,
  'bad-backup': ({ name, fault }) => `没有恢复任何内容：“${name}”${BACKUP_FAULTS[fault]}。`,
  'needs-grey-files': () =>
    '像素采样需要 MNIST 的灰度值，而离线文件装不下它们。请把 train-images-idx3-ubyte.gz 和 t10k-images-idx3-ubyte.gz 拖到本页。',
} satisfies Wordings<HostProblem>;
