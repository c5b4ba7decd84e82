import { defineText } from './language.ts';

export const measuresText = defineText(
  {
    klCaption: 'How far k steps carry the data from itself. A stuck chain scores 0, so a fall does not prove learning.',
    klFormula: (rows: number, chains: number) =>
      `P₀ is a probe of ${rows} training rows. M = ${chains} chains start at each, and their last hidden states hᶜ give Qₖ, an unbiased estimate of Pₖ. The result is an upper bound in expectation. It falls as M grows, so the band reaches up to the estimate from M/8 chains. For k over 1, a second estimate lets chains meet halfway, and the lower is shown.`,
    howMeasured: (result: string) => `${result}: how it was measured`,
    kinds: {
      estimate: 'It comes from a sample, so it may be a little off.',
      'upper-bound': 'It comes from a sample. On average, the truth is no higher than this.',
      'lower-bound': 'It comes from a sample. On average, the truth is no lower than this.',
    },
    standardError: (error: string) => `Its standard error is ${error}.`,
    range: (low: string, high: string) => `The truth should lie between ${low} and ${high}.`,
    stillMoving: (nats: string) => `Going from an eighth of the chains to all of them moved it by ${nats} nats.`,
    ofProbe: (rows: number) => `P₀ is a probe of ${rows} evenly spaced training rows, not the whole set.`,
    at: (update: string) => `at update ${update}`,
    notPresent: (update: string) => `at update ${update}, not the present model`,
    oldBranch: 'before the rewind',
    contrastiveDivergence: 'contrastive divergence',
    contrastiveFormula:
      'Contrastive divergence is a different quantity: how much nearer to the model k steps bring the data. Z cancels in it. Where it is not exact, its band joins a lower and an upper bound on the entropy of Pₖ.',
    againstK: 'Against k',
    againstKCaption: 'One model, ever longer chains. The two differ, and their true values meet only as k grows.',
    againstKFormula:
      'Both tend to KL(P₀‖P∞), which is what maximum likelihood minimizes. Where they are estimated, the bands widen with k, because the chains spread out and fewer stay near any one row.',
    againstKPicture: 'KL(P₀‖Pₖ) and contrastive divergence against k',
    evaluation: 'Full evaluation',
    evaluationCaption: 'One model on the training set, in nats. Press an estimate for its range.',
    evaluationFormula:
      'Whatever can be summed is exact. Otherwise log Z comes from a longer AIS schedule than the chart uses. Reverse AIS starts from the data, and should agree with it. Pseudo-likelihood predicts each unit from all the others: it needs no Z, and is not a likelihood.',
    reverse: 'by reverse AIS',
    pseudo: 'pseudo-log-likelihood',
    measureNow: 'Measure the present model',
    cancel: 'Cancel',
    likelihood: 'Likelihood',
    logLikelihood: 'log-likelihood',
    likelihoodCaption: 'Mean log-probability of an example. Higher is better: this is what learning is meant to raise.',
    likelihoodFormula:
      'Over every row of each set. Z is summed exactly if the smaller layer has up to 20 units. Otherwise annealed importance sampling (AIS) estimates it, from the data’s base rates and from any modes that a search finds. The range is three standard errors each way, and more where such modes matter. A mode that is never found would flatter the model. Never compare thresholded pixels with sampled ones.',
    training: 'training',
    pixels: { threshold: 'thresholded pixels', sample: 'sampled pixels' },
    byAnnealing: 'Z is estimated by annealed importance sampling (AIS), after a search for modes that it would miss.',
    missedMode: {
      title: 'A mode that plain AIS misses',
      share: (share: string) => `${share} of the probability`,
      doubt: (share: string) =>
        `${share} of the probability is in modes that annealing from the data’s base rates all but misses. A search found them and they are counted, but there may be more.`,
      cause:
        'This is the top of the largest. CD leaves such modes wherever its chains never go, since nothing pushes them down.',
    },
    unreliable: 'unreliable',
    loose: 'loose',
    fewRuns: (effective: string, runs: number) =>
      `The AIS estimate rests on only ${effective} of its ${runs} runs, so the truth may lie outside its range.`,
    doubts: {
      'schedule-too-short': (nats: string) =>
        `log Z moved by ${nats} nats when the AIS schedule was made four times as long. A longer one may move it again.`,
      'directions-disagree': (nats: string) =>
        `Reverse AIS differs from the log-likelihood by ${nats} nats, so the annealing chains have not mixed.`,
      'loose-bound': (nats: string) =>
        `KL(P₀‖Pₖ) moved by ${nats} nats with more chains or another estimator, so the truth may be well below this bound.`,
    },
    freeEnergy: 'Free energy',
    freeEnergyCaption: 'Lower is more probable, so raising the data’s probability lowers its line.',
    freeEnergyFormula:
      'Mean free energy of up to 1,024 evenly spaced rows of each set, and of the last fantasy particles, with a band of one standard error. Z changes as the model learns, so only differences at the same update mean anything.',
    data: 'data',
    heldOut: 'held-out',
    fantasy: 'fantasy',
    gap: 'Free-energy gap',
    gapCaption: 'Mean F of the data minus mean F after k steps. It takes either sign, and is not a divergence.',
    gapFormula: 'One part of contrastive divergence, which also has the change in entropy.',
    reconstruction: 'Reconstruction error',
    reconstructionCaption:
      'How well one step copies the data. It is not a divergence, and can shrink while the model gets worse.',
    reconstructionFormula: 'Summed over the pixels and averaged over the probe, with h sampled from v.',
    squaredPixels: 'squared pixels',
    chart: 'Chart',
    axis: 'Update axis',
    log: 'log',
    linear: 'linear',
    measuring: 'measuring…',
    overTraining: (name: string) => `${name} over training`,
  },
  {
    klCaption: 'k 步吉布斯采样把数据带离自身多远。从不移动的链得分为 0，所以下降并不能证明学到了东西。',
    klFormula: (rows, chains) =>
      `P₀ 是由 ${rows} 行训练数据组成的探针。每行出发 M = ${chains} 条链，由它们最后的隐藏状态 hᶜ 得到 Qₖ，即 Pₖ 的无偏估计。结果在期望意义下是上界。M 越大它越低，色带的上沿是只用 M/8 条链时的估计。k 大于 1 时，还有一种让链在中途相遇的估计，显示两者中较低的。`,
    howMeasured: (result) => `${result}：测量方法`,
    kinds: {
      estimate: '它由抽样得到，可能略有偏差。',
      'upper-bound': '它由抽样得到。平均而言，真值不会高于它。',
      'lower-bound': '它由抽样得到。平均而言，真值不会低于它。',
    },
    standardError: (error) => `标准误为 ${error}。`,
    range: (low, high) => `真值应在 ${low} 与 ${high} 之间。`,
    stillMoving: (nats) => `从只用八分之一的链到用全部的链，它变化了 ${nats} 奈特。`,
    ofProbe: (rows) => `P₀ 是由 ${rows} 行等距训练数据组成的探针，而非整个数据集。`,
    at: (update) => `第 ${update} 次更新时`,
    notPresent: (update) => `第 ${update} 次更新时，并非当前模型`,
    oldBranch: '回退之前',
    contrastiveDivergence: '对比散度',
    contrastiveFormula:
      '对比散度是另一个量：k 步采样使数据向模型靠近了多少。Z 在其中被消去。无法精确计算时，色带的两端来自 Pₖ 的熵的下界和上界。',
    againstK: '随 k 变化',
    againstKCaption: '同一个模型，链越走越长。这两个量并不相同，k 增大时真值才趋于重合。',
    againstKFormula:
      '两者都趋于 KL(P₀‖P∞)，即最大似然所要最小化的量。需要估计时，k 越大色带越宽，因为链逐渐散开，留在每一行附近的越来越少。',
    againstKPicture: 'KL(P₀‖Pₖ) 和对比散度随 k 的变化',
    evaluation: '完整评估',
    evaluationCaption: '训练集上的结果，单位为奈特。点击估计值可查看其范围。',
    evaluationFormula:
      '凡是能直接求和的都是精确值。否则 log Z 来自 AIS，退火步数比图表所用的更多。反向 AIS 从数据出发，结果应当与之一致。伪似然用其余所有单元预测每个单元：它不需要 Z，也不是似然。',
    reverse: '由反向 AIS 估计',
    pseudo: '对数伪似然',
    measureNow: '测量当前模型',
    cancel: '取消',
    likelihood: '似然',
    logLikelihood: '对数似然',
    likelihoodCaption: '每个样本的平均对数概率。学习真正要提高的就是它。',
    likelihoodFormula:
      '对各数据集的每一行取平均。较小的一层不超过 20 个单元时，Z 是精确求和；否则用退火重要性采样（AIS）估计：从数据的基础频率出发，也从搜索到的各个峰出发。范围为上下各三个标准误，这些峰很重要时会更宽。若有峰始终未被找到，模型会显得比实际更好。阈值二值化与采样二值化的结果不能互相比较。',
    training: '训练数据',
    pixels: { threshold: '阈值二值化', sample: '采样二值化' },
    byAnnealing: 'Z 由退火重要性采样（AIS）估计，并事先搜索了它会漏掉的峰。',
    missedMode: {
      title: '普通 AIS 漏掉的峰',
      share: (share) => `占 ${share} 的概率`,
      doubt: (share) =>
        `${share} 的概率位于从数据基础频率出发的退火几乎到不了的峰中。搜索找到了它们并已计入，但可能还有别的。`,
      cause: '这是其中最大的峰的顶点。CD 会在它的链从未到过的地方留下这样的峰，因为没有什么把它们压低。',
    },
    unreliable: '不可靠的',
    loose: '偏松的',
    fewRuns: (effective, runs) => `AIS 的 ${runs} 次退火中实际起作用的只有 ${effective} 次，真值可能在所给范围之外。`,
    doubts: {
      'schedule-too-short': (nats) => `AIS 的步数增至 4 倍时，log Z 变化了 ${nats} 奈特。步数再多，它可能还会变。`,
      'directions-disagree': (nats) => `反向 AIS 与对数似然相差 ${nats} 奈特，说明退火的链没有充分混合。`,
      'loose-bound': (nats) =>
        `增加链数或换用另一种估计方法时，KL(P₀‖Pₖ) 变化了 ${nats} 奈特，真值可能远低于这个上界。`,
    },
    freeEnergy: '自由能',
    freeEnergyCaption: '越低，概率越高。所以提高数据的概率，就是压低它的曲线。',
    freeEnergyFormula:
      '各数据集中至多 1,024 行等距样本以及最近一批幻想粒子的平均自由能，色带为一个标准误。Z 随学习而变，所以只有同一次更新处的差值才有意义。',
    data: '数据',
    heldOut: '留出数据',
    fantasy: '幻想',
    gap: '自由能差',
    gapCaption: '数据的平均 F 减去 k 步之后的平均 F。可正可负，不是散度。',
    gapFormula: '它是对比散度的一部分，对比散度还包含熵的变化。',
    reconstruction: '重构误差',
    reconstructionCaption: '一步采样能把数据复制得多好。它不是散度，模型变差时它也可能减小。',
    reconstructionFormula: '对像素求和，再对探针取平均，其中 h 由 v 采样得到。',
    squaredPixels: '像素平方',
    chart: '图表',
    axis: '更新次数坐标',
    log: '对数',
    linear: '线性',
    measuring: '正在测量……',
    overTraining: (name) => `${name}随训练的变化`,
  },
);
