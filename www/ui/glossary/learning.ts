// The glossary's terms for how a model learns.
import { assumed, term } from './term.ts';

export default [
  term(
    '',
    ['Update', 'updates?', 'One small change to the weights and biases.'],
    ['更新', '更新', '对权重和偏置的一次小改动。'],
  ),
  term(
    '',
    ['Batch', 'batch(es)?', 'The few examples from which one update is made.'],
    ['批量', '一批|批量', '一次更新所用的少量样本。'],
  ),
  term('', ['Epoch', 'epochs?', 'One pass over all the data.'], ['轮次', '轮次|\\d 轮', '把全部数据过一遍。']),
  term(
    'η',
    ['Rate, η', 'rates?|η', 'How large an update is: the gradient is multiplied by it.'],
    ['学习率 η', '学习率', '更新的大小：梯度要乘以它。'],
  ),
  term(
    '∇ ∂ G',
    [
      'Gradient, ∇',
      'gradients?|∇',
      'The slope ∂ along every weight and bias at once. It points the way in which a quantity grows fastest. G is that of the log-likelihood.',
    ],
    ['梯度 ∇', '梯度', '沿每个权重和偏置的斜率 ∂ 合在一起，指向一个量增长最快的方向。G 是对数似然的梯度。'],
  ),
  term(
    '',
    [
      'Positive phase',
      'positive phases?',
      'The half of an update that makes the data more probable. It is always orange.',
    ],
    ['正相', '正相', '更新中让数据更可能的那一半，总是用橙色表示。'],
  ),
  term(
    '',
    [
      'Negative phase',
      'negative phases?',
      'The half of an update that makes the model’s own pictures less probable. It is always blue.',
    ],
    ['负相', '负相', '更新中让模型自己的图像更不可能的那一半，总是用蓝色表示。'],
  ),
  term(
    '',
    [
      'Fantasy',
      'fantasy particles?|fantas(y|ies)',
      'A picture that the model makes itself, for the negative phase to push down.',
    ],
    ['幻想', '幻想(粒子)?', '模型自己生成的图像，供负相往下压。'],
  ),
  term(
    '',
    ['Particle', 'particles?', 'One picture that takes part in an update: an example, or a fantasy.'],
    ['粒子', '粒子', '参与更新的一幅图像：一个样本，或一个幻想。'],
  ),
  term(
    'k',
    [
      'Gibbs step',
      '(block )?Gibbs( steps?| sampling)?|k',
      'Drawing the hidden units from the picture, and then a new picture from them. Block Gibbs draws a whole layer at once. k counts the steps.',
    ],
    [
      '吉布斯步',
      '(块)?吉布斯(采样|步)?',
      '由图像抽取隐藏单元，再由隐藏单元抽取新的图像。块吉布斯一次抽取一整层。k 是步数。',
    ],
  ),
  term(
    '',
    ['Chain', 'chains?', 'Gibbs steps in a row, each from where the last one ended.'],
    ['链', '链', '连续的吉布斯步，每一步都从上一步的终点出发。'],
  ),
  term(
    '',
    [
      'Mixing',
      'mixing( time)?|mixe[sd](?! ones)|mix',
      'A chain has mixed once it has forgotten its start. Only then is it a sample of the model.',
    ],
    ['混合', '混合(时间)?', '链忘掉了起点，就算混合了。只有这时它才是模型的样本。'],
  ),
  term(
    '',
    ['Burn-in', 'burn[- ]in', 'A chain’s first steps, which are thrown away while it mixes.'],
    ['预热', '预热', '链最初的若干步，在它混合之前丢弃不用。'],
  ),
  term(
    '',
    ['Dream', 'dreams?', 'Where a long chain ends, with no data to guide it.'],
    ['梦', '梦', '没有数据引导的长链最终到达的图像。'],
  ),
  term(
    '',
    [
      'Contrastive divergence, CD-k',
      'contrastive divergence|CD',
      'The method whose fantasies are k Gibbs steps from an example. As a number, it is how much nearer to the model those steps bring the data.',
    ],
    [
      '对比散度 CD-k',
      '对比散度',
      '从样本出发走 k 步吉布斯采样来得到幻想的方法。作为一个数，它表示这几步让数据向模型靠近了多少。',
    ],
  ),
  term(
    '',
    [
      'Persistent CD, PCD',
      'persistent( CD| chains?)|PCD',
      'CD whose chains go on from one update to the next, and are never restarted.',
    ],
    ['持续对比散度 PCD', '持续(对比散度|链)', '链在各次更新之间一直延续、从不重启的 CD。'],
  ),
  term(
    '',
    [
      'Parallel tempering, PT',
      '(parallel )?tempering|PT',
      'PCD with hotter chains beside it, which cross between peaks more easily and swap states with it.',
    ],
    ['并行回火 PT', '(并行)?回火', '在 PCD 旁边运行更热的链，它们更容易在峰之间穿行，并与之交换状态。'],
  ),
  term(
    '',
    ['MCMC', 'MCMC', 'Markov chain Monte Carlo. Here, the plain method: long chains from noise at every update.'],
    ['MCMC', 'MCMC', '马尔可夫链蒙特卡罗。这里指最朴素的方法：每次更新都从噪声出发运行长链。'],
  ),
  term(
    'g',
    [
      'Pseudo-likelihood, PL',
      'pseudo-(log-)?likelihood|PL',
      'A method with no chain. It compares each example with the pictures one flip away, by the flip’s gain g in log-probability.',
    ],
    [
      '伪似然 PL',
      '伪(对数)?似然',
      '不用链的方法。它按翻转带来的对数概率增益 g，把每个样本与只差一次翻转的图像相比较。',
    ],
  ),
  term(
    '',
    [
      'Ratio matching, RM',
      'ratio matching|RM',
      'Like pseudo-likelihood, but it gives little weight to a flip that the model gets badly wrong.',
    ],
    ['比率匹配 RM', '比率匹配', '与伪似然类似，但对模型错得离谱的翻转给的权重很小。'],
  ),
  term(
    '',
    [
      'Minimum probability flow, MPF',
      '(minimum )?probability flow|MPF',
      'Like pseudo-likelihood, but it gives the most weight to a flip that the model gets badly wrong.',
    ],
    ['最小概率流 MPF', '最小概率流', '与伪似然类似，但对模型错得离谱的翻转给的权重最大。'],
  ),
  term(
    '',
    [
      'Noise-contrastive estimation, NCE',
      'noise[- ]contrast(ive estimation)?|NCE',
      'A method in which the model learns to tell examples from static, and guesses log Z itself.',
    ],
    ['噪声对比估计 NCE', '噪声对比(估计)?', '让模型学会区分样本与噪声、并自己猜测 log Z 的方法。'],
  ),
  term(
    '',
    [
      'Score matching',
      'score matching',
      'Fitting the score: the slope of log P along the pixels, which has no Z in it.',
    ],
    ['得分匹配', '得分匹配', '拟合得分，即 log P 沿像素的斜率，其中不含 Z。'],
  ),
  term(
    '',
    [
      'Langevin sampling',
      'Langevin( sampling)?',
      'Sampling by climbing the score in small steps, with a little noise.',
    ],
    ['朗之万采样', '朗之万(采样)?', '沿着得分小步向上爬、再加一点噪声的采样方法。'],
  ),
  term(
    '',
    ['Diffusion model', 'diffusion models?', 'A model that learns the score at every level of noise.'],
    ['扩散模型', '扩散模型', '在每个噪声水平上都学习得分的模型。'],
  ),
  term(
    'μ λ',
    [
      'Centring',
      'centring|centred|μ|λ',
      'Measuring each unit from its average, μ or λ, which makes learning steadier. A tilde marks a centred unit.',
    ],
    ['中心化', '中心化', '以每个单元的平均值 μ 或 λ 为零点，使学习更稳定。带波浪线的是中心化后的单元。'],
  ),
  term(
    '',
    ['Momentum', 'momentum', 'The share of the last step that is added to the next.'],
    ['动量', '动量', '上一步中加到下一步里的比例。'],
  ),
  term(
    '',
    ['Weight decay', 'weight decay', 'A pull of every weight towards zero.'],
    ['权重衰减', '权重衰减', '把每个权重往零拉的力。'],
  ),
  assumed(
    term(
      '',
      ['Seed', 'seeds?', 'The number that fixes every random draw.'],
      ['种子', '种子', '决定每一次随机抽取的数。'],
    ),
  ),
  assumed(term('', ['Recipe', 'recipes?', 'A ready-made choice of settings.'], ['配方', '配方', '一组现成的设置。'])),
];
