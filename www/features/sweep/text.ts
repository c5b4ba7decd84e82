import { defineText } from '../../ui/text/language.ts';

export const sweepText = defineText(
  {
    runs: 'Runs done',
    vary: 'Vary',
    values: 'Its values',
    seeds: 'Seeds',
    until: 'Updates',
    setUp: 'Set up',
    examples: { xor: 'XOR: how many hidden units?', steps: 'Bars and stripes: how many steps?' },
    invitation: 'One run can be luck. This trains each value of a setting from several seeds.',
    measure: 'Measure',
    measures: { kl: 'KL(P₀‖P∞)', likelihood: 'Log-likelihood', 'held-out': 'Held-out log-likelihood' },
    curves: 'Over training',
    curvesCaption: 'The mean over the seeds, with a band of one standard error.',
    results: (measure: string, fadedAt?: string) =>
      `${fadedAt ? `When learning stopped, at update ${fadedAt}` : 'At the end'}: ${measure}`,
    unranked: (isOfLabels: boolean) =>
      `These do not rank the values: ${
        isOfLabels
          ? 'with label units the score is of P(v, y), and without them of P(v)'
          : 'each is scored on other rows'
      }. Each is a mean over the seeds.`,
    resultsCaption: 'A dot for each seed, and a bar at their mean ± one standard error.',
    firstSeed: 'For the first seed:',
    scoresAre: (isExact: boolean) => `Each seed’s score is ${isExact ? 'exact' : 'an estimate'}, in nats.`,
    doubts: 'Some of these estimates are in doubt. The exported table says which.',
    export: 'Export',
  },
  {
    runs: '已完成',
    vary: '改变',
    values: '取值',
    seeds: '种子数',
    until: '更新次数',
    setUp: '一键设置',
    examples: { xor: '异或：需要几个隐藏单元？', steps: '横竖条纹：需要几步？' },
    invitation: '一次训练可能只是运气。这里对一项设置的每个取值，都用几个种子各训练一次。',
    measure: '指标',
    measures: { kl: 'KL(P₀‖P∞)', likelihood: '对数似然', 'held-out': '留出数据的对数似然' },
    curves: '训练过程',
    curvesCaption: '各种子的平均值，色带为一个标准误。',
    results: (measure, fadedAt) => `${fadedAt ? `第 ${fadedAt} 次更新学习停止时` : '最终结果'}：${measure}`,
    unranked: (isOfLabels) =>
      `这些数不能用来排名：${
        isOfLabels ? '有标签单元时评的是 P(v, y)，没有时评的是 P(v)' : '各自评分所用的数据不同'
      }。每个数是各种子的平均。`,
    resultsCaption: '每个点是一个种子，横线是平均值 ± 一个标准误。',
    firstSeed: '以第一个种子为例：',
    scoresAre: (isExact) => `每个种子的分数都是${isExact ? '精确值' : '估计值'}，单位为奈特。`,
    doubts: '其中一些估计值存疑，导出的表格会注明是哪些。',
    export: '导出',
  },
);
