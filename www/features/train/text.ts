// The two phases' panels.
import { defineText } from '../../ui/text/language.ts';
import { ofFlips } from '../../ui/text/particles.ts';

export const trainText = defineText(
  {
    positive: 'Positive phase: data',
    positiveCaption: 'Real examples. Updates make them more probable.',
    positiveFormula: 'Each weight grows by how often its pixel and its hidden unit are on together in the data.',
    weightedRows: 'With this method each row is first multiplied by its own weight w.',
    negative: 'Negative phase: fantasy',
    negativeCaptions: {
      cd: 'The data, redrawn. Updates make these less probable.',
      pcd: 'Roaming chains. Updates make them less probable.',
      pt: 'Tempered chains. Updates make them less probable.',
      mcmc: 'Chains from noise. Updates make them less probable.',
      exact: 'No chains: the update sums over every state.',
      ...ofFlips('The data’s neighbours. Blue flips are made less probable.'),
      nce: 'Noise. It fades as the model learns to tell it from data.',
    },
    negativeFormula:
      'Each weight shrinks by the same average over the model, a sum over every possible picture. Fantasy particles stand in for it, but they are samples of the model only if their chains have mixed.',
    swaps: (lowest: string, highest: string) => `; ${lowest}–${highest}% of swaps taken`,
    weightedFormula:
      'Each particle pushes with its own weight w. Z is never needed, and these are no samples of the model. Full blue is the weight of a fantasy that the model cannot tell from data.',
    methods: {
      cd: 'Contrastive divergence (CD) starts a chain at each example of the batch, and stops it long before it mixes. So it only ever corrects the model near the data.',
      pcd: 'Persistent CD (PCD) never restarts its chains. Some courses call it stochastic maximum likelihood.',
      pt: 'Parallel tempering (PT) keeps chains at several temperatures, and neighbours swap states. The rates shown are those of the worst and the best pair. If one is near 0, add temperatures.',
      mcmc: 'Markov chain Monte Carlo (MCMC) starts from noise at every update, and pays for a burn-in each time. Some courses call this stochastic maximum likelihood; others mean PCD.',
      exact: 'The exact method needs no particles. Those shown are independent draws from the model itself.',
      pl: 'Pseudo-likelihood (PL) makes each pixel probable given all the others. A flip’s weight is the chance that the model would make it.',
      rm: 'Ratio matching (RM) is score matching’s counterpart for bits. It all but ignores a flip that the model is sure of, right or wrong.',
      mpf: 'Minimum probability flow (MPF) slows the rate at which a chain of single flips would leave the data.',
      nce: 'Noise-contrastive estimation (NCE) learns to tell data from noise Q, with a guess c in place of log Z. A row’s weight is the chance that it is taken for the other kind.',
    },
    shownOfBatch: (shown: number, count: string) => `${shown} of the batch’s ${count}`,
    firstRows: (count: string) => `The first of ${count} training rows`,
    hiddenActivity: 'Hidden activity P(h|v)',
    hiddenLayout: 'a row per picture, a column per unit',
    dataPicture: 'Data particles of the last update',
    fantasyPicture: 'Fantasy particles of the last update',
  },
  {
    positive: '正相：数据',
    positiveCaption: '真实样本。每次更新都提高它们的概率。',
    positiveFormula: '一个像素和一个隐藏单元在数据中越常同时开启，它们之间的权重就增加得越多。',
    weightedRows: '使用这种方法时，每一行要先乘以它自己的权重 w。',
    negative: '负相：幻想',
    negativeCaptions: {
      cd: '模型重画的数据。每次更新都降低它们的概率。',
      pcd: '持续游走的链。每次更新都降低它们的概率。',
      pt: '回火的链。每次更新都降低它们的概率。',
      mcmc: '从噪声出发的链。每次更新都降低它们的概率。',
      exact: '不用链：更新对所有状态直接求和。',
      ...ofFlips('数据的邻居。蓝色的翻转会被降低概率。'),
      nce: '噪声。模型越能把它与数据分开，它就越淡。',
    },
    negativeFormula:
      '每个权重再减去模型下的同一个平均值，那是对所有可能图像的求和。幻想粒子代替了它，但只有链充分混合之后，它们才是模型的样本。',
    swaps: (lowest, highest) => `，交换接受率 ${lowest}–${highest}%`,
    weightedFormula:
      '每个粒子按自己的权重 w 施力。这里用不到 Z，它们也不是模型的样本。最深的蓝色表示模型无法与数据区分的幻想所具有的权重。',
    methods: {
      cd: '对比散度（CD）从本批的每个样本出发各走一条链，远未混合就停下，所以只能在数据附近修正模型。',
      pcd: '持续对比散度（PCD）从不重启它的链。有些课程称之为随机最大似然。',
      pt: '并行回火（PT）在多个温度下各保留一组链，相邻温度之间交换状态。所示为最差一对和最好一对的接受率；若有接近 0 的，请增加温度数。',
      mcmc: '马尔可夫链蒙特卡罗（MCMC）每次更新都从噪声出发，每次都要重新预热。有些课程称之为随机最大似然，另一些课程则用这个名字指 PCD。',
      exact: '精确方法不需要粒子。这里显示的是直接从模型独立抽取的样本。',
      pl: '伪似然（PL）让每个像素在给定其余像素时概率最大。一次翻转的权重，就是模型做出这次翻转的概率。',
      rm: '比率匹配（RM）是得分匹配的二值版本。模型很有把握的翻转，不论对错，它都几乎不理会。',
      mpf: '最小概率流（MPF）降低一条逐像素翻转的链离开数据的速率。',
      nce: '噪声对比估计（NCE）学习区分数据与噪声 Q，并用猜测值 c 代替 log Z。一行的权重，就是它被误认为另一类的概率。',
    },
    shownOfBatch: (shown, count) => `本批 ${count} 个中的 ${shown} 个`,
    firstRows: (count) => `${count} 行训练数据的开头`,
    hiddenActivity: '隐藏层活动 P(h|v)',
    hiddenLayout: '每行一幅图，每列一个单元',
    dataPicture: '上一次更新的数据粒子',
    fantasyPicture: '上一次更新的幻想粒子',
  },
);
