import { defineText } from '../../../ui/text/language.ts';

export const codeText = defineText(
  {
    asCode: 'As code',
    title: 'The update as code',
    listings: { pseudocode: 'This update', numpy: 'In NumPy' },
    captions: {
      pseudocode: 'The lit line is the stage on show.',
      numpy: 'All of plain CD-k, whatever this run’s settings are. It runs as it stands.',
    },
    batch: 'a batch of data',
    kept: 'the chains, as they were left',
    drawn: 'draws from the model',
    everyState: 'every picture, weighted by P(v)',
    weighted: { flips: 'every one-unit flip of v₀, with weights w', noise: 'noise, with weights w' },
    repeat: (k: number) => (k === 1 ? 'repeat k = 1 time:' : `repeat k = ${k} times:`),
    pass: (pass: number) => `pass ${pass}`,
  },
  {
    asCode: '显示代码',
    title: '用代码写出的更新',
    listings: { pseudocode: '这次更新', numpy: 'NumPy 代码' },
    captions: {
      pseudocode: '高亮的一行就是当前的阶段。',
      numpy: '完整的普通 CD-k，与这次训练的设置无关。可以直接运行。',
    },
    batch: '一批数据',
    kept: '上次留下的链',
    drawn: '从模型抽取的样本',
    everyState: '所有图像，按 P(v) 加权',
    weighted: { flips: 'v₀ 的所有单个翻转，权重为 w', noise: '噪声，权重为 w' },
    repeat: (k) => `重复 k = ${k} 次：`,
    pass: (pass) => `第 ${pass} 遍`,
  },
);
