// Free energy along the path from data to fantasy.
import { defineText } from '../../ui/text/language.ts';
import { ofFlips } from '../../ui/text/particles.ts';

const UNRELATED = 'It is paired with the fantasy particle of the same number, which did not start from it.';
const UNRELATED_ZH = '与它配对的是同一编号的幻想粒子，后者并不是从它出发的。';

export const pathText = defineText(
  {
    energyTitle: 'Free energy from data to fantasy',
    energyCaption: (arePixels: boolean) =>
      `The ${arePixels ? 'pixels' : 'units'} in which the two differ are flipped one at a time, in random order. Lower is more probable.`,
    changeTitle: (update: string) => `What update ${update} changes`,
    changeCaption: 'Each curve minus the one before the update. The positive phase digs, and the negative phase fills.',
    versions: { before: 'before', positive: 'positive alone', negative: 'negative alone', both: 'after both' },
    flips: 'flips',
    still: (flips: number) => `The particle after ${flips} flips`,
    noFlips: 'This fantasy particle is the same as its data particle, so the path is a single point.',
    tableUnit: 'Change in F: nats, exact',
    thisPair: 'This pair',
    allParticles: 'Mean of all',
    pickTitle: (particle: number) => `Data particle ${particle}`,
    pairs: {
      cd: 'Its fantasy particle is where its chain ends. Pick another.',
      pcd: UNRELATED,
      pt: UNRELATED,
      mcmc: UNRELATED,
      ...ofFlips('Of all its one-flip neighbours, this is the one that is pushed down hardest.'),
      nce: UNRELATED,
      exact: 'It is paired with an exact draw from the model. The update does not use that draw.',
    },
    formula:
      'Each phase alone moves the weights and the biases by the rate times its own statistics, centred if centring is on. "After both" is the real update, with any momentum and decay.',
    constant: 'Z changes too, so lifting a whole curve changes no probability. What counts is how the curve tilts.',
  },
  {
    energyTitle: '从数据到幻想的自由能',
    energyCaption: (arePixels) => `按随机顺序逐个翻转两者不同的${arePixels ? '像素' : '单元'}。自由能越低，概率越高。`,
    changeTitle: (update) => `第 ${update} 次更新改变了什么`,
    changeCaption: '同样的曲线，减去更新前的那条。正相往下挖，负相往上填。',
    versions: { before: '更新前', positive: '只有正相', negative: '只有负相', both: '两者之后' },
    flips: '翻转次数',
    still: (flips) => `翻转 ${flips} 次后的粒子`,
    noFlips: '这个幻想粒子与它的数据粒子相同，所以路径只有一个点。',
    tableUnit: 'F 的变化：奈特，精确值',
    thisPair: '这一对',
    allParticles: '全部的平均',
    pickTitle: (particle) => `数据粒子 ${particle}`,
    pairs: {
      cd: '它的幻想粒子就是它那条链的终点。可以另选一个。',
      pcd: UNRELATED_ZH,
      pt: UNRELATED_ZH,
      mcmc: UNRELATED_ZH,
      ...ofFlips('在它所有只差一次翻转的邻居中，这一个被压得最狠。'),
      nce: UNRELATED_ZH,
      exact: '与它配对的是从模型精确抽取的样本。更新并不使用该样本。',
    },
    formula:
      '单独一个相，是把权重和偏置移动“学习率乘以它自己的统计量”；开启中心化时用中心化的统计量。“两者之后”是真正的更新，含动量和衰减。',
    constant: 'Z 也会变，所以整条曲线一起抬高并不改变概率。要紧的是曲线如何倾斜。',
  },
);
