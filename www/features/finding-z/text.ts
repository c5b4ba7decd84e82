import { defineText } from '../../ui/text/language.ts';

export const zText = defineText(
  {
    headline: 'Z is a sum over every picture. Estimate it from 64.',
    sentences: {
      opening:
        'Start from static, whose Z is known, and {cool} it into the model. Each run counts the probability that it gains.',
      oneRun: (share: string, shortfall?: string) =>
        `In a single step, one run carries ${share} of the weight${shortfall ? `, and the answer is ${shortfall} nats too low` : ''}.`,
      oneStep: (runs: string, shortfall?: string) =>
        `In a single step, the 64 runs are worth ${runs} equal ones${shortfall ? `, and the answer is ${shortfall} nats too low` : ''}.`,
      climbing: 'Take more steps. {Cooling} tends to give too little, and [melting] the model’s samples too much.',
      apart: (nats: string) =>
        `{Cooling} tends to give too little, and [melting] too much. Here they are ${nats} nats apart.`,
      agree: '{Cooling} and [melting] agree. That is a good sign, but both could miss the same mode.',
      agreeAndSearched: '{Cooling} and [melting] agree, and a search finds little that they missed.',
      found: (nats: string) =>
        `A search finds a mode that {cooling} all but misses. With it, log Z is ${nats} nats higher.`,
      agreeButFound: (nats: string) =>
        `{Cooling} and [melting] agree, but a search finds a mode that both miss. With it, log Z is ${nats} nats higher.`,
    },
    model: 'Model',
    models: {
      pcd: 'Digits, by PCD',
      'pcd-16': 'Digits, small: Z is known',
      ising: 'A magnet: Z is known',
      'cd-16': 'Digits, by CD-1: a trap',
      tiny: 'Four pixels: Z is known',
      train: 'From Train, or opened',
    },
    copiedAt: (update: string) => `Model at update ${update}`,
    steps: 'Steps',
    search: 'Search for modes',
    annealing: 'Annealing…',
    cooling: {
      title: 'Four of the runs',
      caption: 'Static on the left, the model on the right. Under each is its coldness.',
      explanation:
        'This is annealed importance sampling (AIS). At coldness 0 the pixels are independent, and at 1 they are the model’s. At each step a run’s weight is multiplied by how much more probable its picture becomes, and the run takes one Gibbs step. The columns are equally many steps apart: the steps crowd where the runs came to disagree the last time.',
    },
    fan: {
      title: 'Where the runs come to disagree',
      caption: 'Each run’s log-weight, less the mean of all.',
      coldness: 'coldness',
      picture: (runs: number) => `The log-weights of ${runs} runs against coldness. The heaviest is marked.`,
    },
    estimate: {
      title: 'More steps close in on the answer',
      caption: 'Each pair of points is a new round of runs.',
      explanation: [
        'The mean weight is an unbiased estimate of Z. But its logarithm is low on average, because most of the mean comes from runs that seldom turn up.',
        'Melting goes the same way backwards, from samples of the model, and errs the other way. Those samples are Gibbs chains, which start at the data in the shortest rounds, and later where the last round’s runs ended.',
      ],
      cooling: 'cooling',
      melting: 'melting',
      searched: 'with the search',
      exact: 'exact',
      steps: 'steps',
      picture: 'log Z against the number of steps',
    },
    shares: {
      title: 'How much each run counts',
      caption: (runs: string) => `The 64 runs, heaviest first, are worth ${runs} equal ones.`,
      picture: (share: string) => `Each run’s share of the weight. The heaviest has ${share}.`,
    },
    likelihood: {
      title: 'With Z, any picture has a probability',
      caption: 'Point at one.',
      impossible: 'This one is above 1, which proves that log Z is too low.',
      pictures: 'Pictures to choose from',
    },
  },
  {
    headline: 'Z 是对所有图像的求和。只用 64 幅来估计它。',
    sentences: {
      opening: '从 Z 已知的噪声出发，把它{冷却}成模型。每次退火都记下自己获得了多少概率。',
      oneRun: (share, shortfall) =>
        `只走一步时，一次退火就占了 ${share} 的权重${shortfall ? `，答案低了 ${shortfall} 奈特` : ''}。`,
      oneStep: (runs, shortfall) =>
        `只走一步时，64 次退火相当于 ${runs} 次等权的${shortfall ? `，答案低了 ${shortfall} 奈特` : ''}。`,
      climbing: '多走几步。{冷却}的结果往往偏低，而[熔化]模型样本的结果往往偏高。',
      apart: (nats) => `{冷却}往往偏低，[熔化]往往偏高。这里两者相差 ${nats} 奈特。`,
      agree: '{冷却}与[熔化]一致。这是好迹象，但两者可能漏掉同一个峰。',
      agreeAndSearched: '{冷却}与[熔化]一致，搜索也没有找到多少遗漏。',
      found: (nats) => `搜索找到了一个{冷却}几乎到不了的峰。算上它，log Z 高了 ${nats} 奈特。`,
      agreeButFound: (nats) => `{冷却}与[熔化]一致，但搜索找到了两者都漏掉的峰。算上它，log Z 高了 ${nats} 奈特。`,
    },
    model: '模型',
    models: {
      pcd: '数字，PCD 训练',
      'pcd-16': '数字，小模型：Z 已知',
      ising: '磁体：Z 已知',
      'cd-16': '数字，CD-1 训练：陷阱',
      tiny: '四个像素：Z 已知',
      train: '训练页的，或已打开的',
    },
    copiedAt: (update) => `第 ${update} 次更新时的模型`,
    steps: '步数',
    search: '搜索漏掉的峰',
    annealing: '正在退火……',
    cooling: {
      title: '其中四次退火',
      caption: '左边是噪声，右边是模型。下方的数是冷度。',
      explanation:
        '这就是退火重要性采样（AIS）。冷度为 0 时各像素相互独立，为 1 时就是模型本身。每一步，先把权重乘以当前图像概率增大的倍数，再做一步吉布斯采样。各列之间相隔的步数相同：上一轮中各次退火在哪里出现分歧，步子就在哪里排得更密。',
    },
    fan: {
      title: '各次退火在哪里出现分歧',
      caption: '每次退火的对数权重，减去全体的平均值。',
      coldness: '冷度',
      picture: (runs) => `${runs} 次退火的对数权重随冷度的变化，最重的一次已标出。`,
    },
    estimate: {
      title: '步数越多，越逼近答案',
      caption: '每一对点都是新的一轮退火。',
      explanation: [
        '平均权重是 Z 的无偏估计。但它的对数平均而言偏低，因为平均值主要来自很少出现的那几次退火。',
        '熔化从模型的样本出发，沿同一条路反向走，误差的方向也相反。在最短的几轮中，这些样本是从数据出发的吉布斯链；之后则从上一轮退火的终点出发。',
      ],
      cooling: '冷却',
      melting: '熔化',
      searched: '加上搜索',
      exact: '精确值',
      steps: '步数',
      picture: 'log Z 随步数的变化',
    },
    shares: {
      title: '每次退火的分量',
      caption: (runs) => `64 次退火，从重到轻，相当于 ${runs} 次等权的。`,
      picture: (share) => `每次退火所占的权重，最重的占 ${share}。`,
    },
    likelihood: {
      title: '有了 Z，每幅图像都有了概率',
      caption: '指向其中一幅。',
      impossible: '这一幅的概率超过了 1，可见 log Z 估低了。',
      pictures: '可供选择的图像',
    },
  },
);
