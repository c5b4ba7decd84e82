import { defineText } from '../../../ui/text/language.ts';

export const dreamsText = defineText(
  {
    title: 'Are its dreams like the data?',
    caption: (chains: number, made: string, update: string) => `${chains} dreams, each ${made}, at update ${update}.`,
    made: {
      noise: (steps: string) => `${steps} Gibbs steps from noise`,
      'one-start': (steps: string) => `${steps} Gibbs steps from the first example`,
      tempering: (steps: string) => `${steps} steps of tempering from the first example`,
    },
    chains: 'How the dreams are made',
    choices: { noise: 'From noise', 'one-start': 'One start', tempering: 'Tempering' },
    sets: { data: 'Data', dreams: 'Dreams' },
    share: '% of them',
    ofPictures: {
      unitsOn: { name: 'Share of units that are on', mean: 'mean' },
      neighbours: { name: 'Share of neighbours that agree', mean: 'mean' },
      explanation: 'A pixel’s neighbours are those to its left and right, above and below.',
    },
    ofMagnet: {
      unitsOn: { name: 'Magnetisation per spin, m', mean: 'mean |m|' },
      neighbours: { name: 'Energy per spin', mean: 'mean' },
      explanation:
        'A unit that is on is a spin of +1, and one that is off is −1. The magnetisation is their mean. Each pair of neighbours adds −1 to the energy if they agree, and +1 if not. The edges wrap round.',
    },
    explanation: (rows: string) =>
      `The data’s bars are of ${rows} rows. The dreams are the model’s samples only if their chains have mixed. If the three ways of making them disagree, they have not.`,
  },
  {
    title: '它的梦像数据吗？',
    caption: (chains, made, update) => `${chains} 个梦，每个都${made}；第 ${update} 次更新。`,
    made: {
      noise: (steps) => `从噪声出发走了 ${steps} 步吉布斯采样`,
      'one-start': (steps) => `从第一个样本出发走了 ${steps} 步吉布斯采样`,
      tempering: (steps) => `从第一个样本出发走了 ${steps} 步并行回火`,
    },
    chains: '梦的生成方式',
    choices: { noise: '从噪声出发', 'one-start': '同一起点', tempering: '并行回火' },
    sets: { data: '数据', dreams: '梦' },
    share: '占比（%）',
    ofPictures: {
      unitsOn: { name: '开启单元的比例', mean: '均值' },
      neighbours: { name: '状态一致的相邻单元的比例', mean: '均值' },
      explanation: '一个像素的邻居是它上下左右的像素。',
    },
    ofMagnet: {
      unitsOn: { name: '每个自旋的磁化强度 m', mean: '|m| 的均值' },
      neighbours: { name: '每个自旋的能量', mean: '均值' },
      explanation:
        '开启的单元是 +1 的自旋，关闭的是 −1。磁化强度是它们的平均值。每对相邻自旋若一致，能量加 −1，否则加 +1。边界首尾相连。',
    },
    explanation: (rows) =>
      `数据的柱形来自 ${rows} 行。只有当链已经混合时，梦才是模型的样本。如果三种生成方式的结果不一致，就说明还没有混合。`,
  },
);
