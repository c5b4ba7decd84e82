// The two phases' panels.
import { defineText } from './language.ts';

export const trainText = defineText(
  {
    positive: 'Positive phase: data',
    positiveCaption: 'Real examples. Updates make them more probable.',
    positiveFormula: 'Each weight grows by how often its pixel and its hidden unit are on together in the data.',
    negative: 'Negative phase: fantasy',
    negativeCaption: "The model's samples. Updates make them less probable.",
    negativeFormula:
      'Each weight shrinks by the same average over fantasy particles. They stand in for the gradient of log Z, a sum over every possible picture.',
    origins: {
      cd: (k: number) => `${k} Gibbs ${k === 1 ? 'step' : 'steps'} from the data`,
      pcd: (k: number) => `persistent chains, ${k} more ${k === 1 ? 'step' : 'steps'}`,
      pt: () => 'the coldest of the tempered chains',
      mcmc: () => 'chains from noise, after a burn-in',
      exact: () => 'exact draws, which the update did not need',
    },
    shownOfBatch: (shown: number, count: string) => `${shown} of the batch's ${count}`,
    firstRows: (count: string) => `The first of ${count} training rows`,
    show: 'Show fantasy particles as',
    samples: 'samples',
    probabilities: 'P(v|h)',
    hiddenActivity: 'Hidden activity P(h|v)',
    hiddenLayout: 'a row per picture, a column per unit',
    dataPicture: 'Data particles of the last update',
    fantasyPicture: 'Fantasy particles of the last update',
    invitation: 'Start learning',
    noFantasyYet: 'Fantasy particles appear with the first update.',
  },
  {
    positive: '正相：数据',
    positiveCaption: '真实样本。每次更新都提高它们的概率。',
    positiveFormula: '一个像素和一个隐藏单元在数据中越常同时开启，它们之间的权重就增加得越多。',
    negative: '负相：幻想',
    negativeCaption: '模型自己的样本。每次更新都降低它们的概率。',
    negativeFormula:
      '每个权重再减去幻想粒子上的同一个平均值。这些粒子代替了 log Z 的梯度，那本是对所有可能图像的求和。',
    origins: {
      cd: (k) => `从数据出发，${k} 步吉布斯采样`,
      pcd: (k) => `持续链，再走 ${k} 步`,
      pt: () => '回火链中最冷的一层',
      mcmc: () => '从噪声出发并经过预热的链',
      exact: () => '精确采样，更新并未用到它们',
    },
    shownOfBatch: (shown, count) => `本批 ${count} 个中的 ${shown} 个`,
    firstRows: (count) => `${count} 行训练数据的开头`,
    show: '幻想粒子的显示方式',
    samples: '样本',
    probabilities: 'P(v|h)',
    hiddenActivity: '隐藏层活动 P(h|v)',
    hiddenLayout: '每行一幅图，每列一个单元',
    dataPicture: '上一次更新的数据粒子',
    fantasyPicture: '上一次更新的幻想粒子',
    invitation: '开始学习',
    noFantasyYet: '第一次更新之后，这里会出现幻想粒子。',
  },
);
