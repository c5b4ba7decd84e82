import { defineText } from './language.ts';

export const recipesText = defineText(
  {
    title: 'Recipes',
    replaces: 'A recipe starts a new run, and the present one is kept under File. Times are for a desktop computer.',
    presets: {
      quick: { name: 'Quick: 30 seconds', about: 'The best digits that half a minute allows.' },
      best: { name: 'Best: 10 minutes', about: 'A research-grade model of MNIST, in a coffee break.' },
      labels: { name: 'Labels: 30 seconds', about: 'One RBM that recognises digits, and dreams them to order.' },
      deep: { name: 'Deep: 10 minutes', about: 'A deep belief net of two layers, which makes far fewer mistakes.' },
      dreams: { name: 'Dreams', about: 'Persistent chains, which learn to dream digits from noise.' },
      bars: { name: 'Bars and stripes', about: 'CD-1 on a tiny set, where the likelihood rises and then falls.' },
      pl: { name: 'Pseudo-likelihood (PL)', about: 'No Z: each pixel, given all the others.' },
      rm: { name: 'Ratio matching (RM)', about: 'No Z: score matching’s counterpart for bits.' },
      mpf: { name: 'Probability flow (MPF)', about: 'No Z: stops probability leaking out of the data.' },
      nce: { name: 'Noise contrast (NCE)', about: 'Tells digits from noise, and guesses log Z.' },
    },
  },
  {
    title: '配方',
    replaces: '选择配方会开始新的训练，当前的训练保存在“文件”中。所标时间以台式电脑为准。',
    presets: {
      quick: { name: '快速：30 秒', about: '半分钟内能学到的最好的数字。' },
      best: { name: '最佳：10 分钟', about: '一个课间，训练出研究级的 MNIST 模型。' },
      labels: { name: '标签：30 秒', about: '一个既能识别数字、又能按要求做梦的 RBM。' },
      deep: { name: '深层：10 分钟', about: '两层的深度信念网络，错误少得多。' },
      dreams: { name: '做梦', about: '用持续链训练，学会从噪声中梦见数字。' },
      bars: { name: '横竖条纹', about: '在很小的数据集上用 CD-1 训练，似然先升后降。' },
      pl: { name: '伪似然（PL）', about: '不用 Z：由其余像素预测每个像素。' },
      rm: { name: '比率匹配（RM）', about: '不用 Z：得分匹配的二值版本。' },
      mpf: { name: '最小概率流（MPF）', about: '不用 Z：不让概率从数据流走。' },
      nce: { name: '噪声对比估计（NCE）', about: '区分数字与噪声，同时猜测 log Z。' },
    },
  },
);
