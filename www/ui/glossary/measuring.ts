// The glossary's terms for how a model is measured.
import { assumed, term } from './term.ts';

export default [
  term(
    '',
    ['Nat', 'nats?', 'The unit of natural logarithms. One nat more is e ≈ 2.7 times as probable.'],
    ['奈特', '奈特', '自然对数的单位。多一个奈特，概率就是原来的 e ≈ 2.7 倍。'],
  ),
  term(
    '',
    [
      'Log-likelihood',
      '(log-)?likelihoods?',
      'The mean of log P(v) over a set of examples. Higher is better, and it is the fair way to compare models.',
    ],
    ['对数似然', '(对数)?似然', 'log P(v) 在一组样本上的平均值。越高越好，是比较模型的公平办法。'],
  ),
  term(
    'P0',
    ['P₀', 'P₀', 'The data’s distribution: how often each picture is among the examples.'],
    ['P₀', 'P₀', '数据的分布：每幅图像在样本中出现的频率。'],
  ),
  term(
    'Pk P1',
    ['Pₖ', 'P[ₖ₁-₉]', 'Where the data is after k Gibbs steps.'],
    ['Pₖ', 'Pₖ', '数据走过 k 步吉布斯采样之后的分布。'],
  ),
  term(
    'P∞ ∞',
    ['P∞', 'P∞', 'The model’s distribution, which is where any chain is after endlessly many steps.'],
    ['P∞', 'P∞', '模型的分布，也就是任何一条链走过无穷多步之后的分布。'],
  ),
  term(
    'KL ‖ ∥',
    [
      'KL divergence',
      'KL( divergence)?|divergences?',
      'KL(P‖Q) says how far distribution Q is from P: the mean of log(P/Q) under P. It is zero only if they are the same.',
    ],
    ['KL 散度', '(KL )?散度', 'KL(P‖Q) 表示分布 Q 离 P 有多远：log(P/Q) 在 P 下的平均值。只有两者相同时它才为零。'],
  ),
  term(
    'H',
    ['Entropy, H', 'entropy', 'How spread out a distribution is: the mean of −log P under it.'],
    ['熵 H', '熵', '分布有多分散：−log P 在该分布下的平均值。'],
  ),
  term(
    '',
    [
      'Total variation',
      'total variation',
      'The share of probability that would have to move to turn one distribution into another.',
    ],
    ['全变差', '全变差', '要把一个分布变成另一个，必须挪动的概率份额。'],
  ),
  term(
    '',
    [
      'Systematic error',
      'systematic error',
      'How far the mean of many tries is from the truth. Statisticians call it bias, which has nothing to do with a unit’s bias.',
    ],
    ['系统误差', '系统误差', '多次尝试的平均值离真值有多远。统计学称之为偏差，它与单元的偏置无关。'],
  ),
  term(
    '',
    ['Unbiased', 'unbiased', 'Right on average, however far off a single try may be.'],
    ['无偏', '无偏', '平均而言是对的，无论单次尝试可能差多远。'],
  ),
  term(
    '',
    [
      'Reconstruction error',
      'reconstruction error',
      'How much one Gibbs step changes an example. A poor model can score well.',
    ],
    ['重构误差', '重构误差', '一步吉布斯采样使样本改变了多少。很差的模型也可能得分很好。'],
  ),
  term(
    '',
    ['Held-out', 'held-out', 'Of examples that training never saw.'],
    ['留出', '留出', '指训练中从未见过的样本。'],
  ),
  term(
    '',
    ['Overfitting', 'overfitting', 'Learning the examples themselves, so that new ones seem improbable.'],
    ['过拟合', '过拟合', '把样本本身记了下来，以致新的样本显得很不可能。'],
  ),
  term(
    'w Q',
    [
      'Importance sampling',
      'importance sampling|log-weights?',
      'Drawing pictures from an easy distribution Q, and giving each a weight w that makes up for it. The mean of w is Z.',
    ],
    [
      '重要性采样',
      '重要性采样|对数权重',
      '从容易采样的分布 Q 抽取图像，再给每幅图像一个权重 w 来补偿。w 的平均值就是 Z。',
    ],
  ),
  term(
    '',
    [
      'Annealed importance sampling, AIS',
      'annealed importance sampling|anneal(ing)?|AIS|cooling',
      'Importance sampling in many small steps, from static to the model. It estimates Z, and tends to give too little.',
    ],
    ['退火重要性采样 AIS', '退火(重要性采样)?', '从噪声到模型分许多小步进行的重要性采样。它估计 Z，结果往往偏低。'],
  ),
  term(
    'c',
    [
      'Coldness, c',
      'coldness',
      'How far a blend has come from static, at 0, to the model, at 1. In NCE, c is the guess of log Z.',
    ],
    ['冷度 c', '冷度', '从噪声（0）到模型（1）过渡了多少。在 NCE 中，c 是对 log Z 的猜测。'],
  ),
  term(
    '',
    [
      'Melting',
      'melt(ing)?|reverse AIS',
      'AIS backwards, from the model’s own samples to static. It tends to give too much.',
    ],
    ['熔化', '熔化成?(?![，。])|反向 AIS', '反过来的 AIS：从模型自己的样本走向噪声。结果往往偏高。'],
  ),
  term(
    '',
    ['Mode', '(?<!presenter )modes?', 'A peak of the model’s probability.'],
    ['峰', '(?<![个双三单])峰', '模型概率的一个高点。'],
  ),
  assumed(
    term(
      '',
      [
        'Exact, estimate, bound',
        '(upper|lower) bound|(?<=, )(exact|estimate)',
        'Every number on the page is one of these: summed in full, sampled, or known to err on one side.',
      ],
      [
        '精确值、估计值、界',
        '精确值|估计值|[上下]界',
        '页面上的每个数都属于其中之一：完整求和得到的、抽样得到的，或已知只会偏向一侧的。',
      ],
    ),
  ),
];
