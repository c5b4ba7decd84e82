// The map of the data, and the particles on it.
import { defineText } from '../../../ui/text/language.ts';
import { ofFlips } from '../../../ui/text/particles.ts';

export const mapText = defineText(
  {
    title: 'Fantasy particles over the data',
    captions: {
      cd: 'Orange is data, blue is fantasy. CD starts each chain at a data row: a trail shows how far it gets.',
      pcd: 'Orange is data, blue is fantasy. Persistent chains roam as the model learns; a knotted trail is a stuck chain.',
      pt: 'Orange is data, blue is fantasy. These are the coldest chains; a swap with a hotter one shows as a leap.',
      mcmc: 'Orange is data, blue is fantasy. Every update starts its chains from new noise, so they leave no trails.',
      exact: 'Orange is data, blue is fantasy. These are independent exact draws, so they leave no trails.',
      ...ofFlips(
        'Orange is data, blue is fantasy. Each is a data row with its heaviest flip made, so it never leaves the data.',
      ),
      nce: 'Orange is data, blue is fantasy. This is noise, drawn anew for every update, and it never follows the model.',
      frozen: 'Orange is data, blue is fantasy. Copies of the particles go on with Gibbs steps, and nothing learns.',
    },
    chains: 'What moves the particles',
    modes: { training: 'training', frozen: 'frozen model' },
    formula: (rows: string) =>
      `The axes are the first two principal components of ${rows} training rows: the directions in which they vary most. Two directions hide a lot, so a particle’s kind is that of the nearest of those rows over all pixels. With labels, each label is a kind. Without them, a kind is a group of similar rows.`,
    direction: (axis: number, share: string) => `Component ${axis}: ${share} of the variance`,
    dataPicture: 'The training data along its first two principal components',
    fantasyPicture: 'The fantasy particles and their trails. The other two panels give the same in words.',
    goOn: 'Go on learning',
    particlesTitle: 'The particles',
    atUpdate: (to: string) => `At update ${to}. Pick one to follow it.`,
    overUpdates: (to: string, from: string, looks: number) =>
      `Seen ${looks} times from update ${from} to ${to}. Pick one to follow it.`,
    overSteps: (to: string, from: string) => `Gibbs steps ${from} to ${to}. Pick one to follow it.`,
    stuck: (stuck: number, count: number) =>
      `${stuck} of ${count} chains seem stuck (ringed): always the same kind of picture.`,
    stuckUnknown: 'Let them run to see which chains are stuck.',
    coverageTitle: 'Missed modes',
    coverageCaption: 'Each kind’s share of the data (orange) and of the fantasy (blue).',
    kind: (name: string, data: string, fantasy: string) =>
      `Kind ${name}: ${data} of the data, ${fantasy} of the fantasy`,
    missed: (missed: number, kinds: number) =>
      missed ? `${missed} of ${kinds} kinds had no particle in that time.` : 'Every kind had a particle in that time.',
  },
  {
    title: '数据上的幻想粒子',
    captions: {
      cd: '橙色是数据，蓝色是幻想。CD 让每条链从一行数据出发：轨迹就是它走过的全部距离。',
      pcd: '橙色是数据，蓝色是幻想。持续链随着学习四处游走；轨迹缠成一团，说明链卡住了。',
      pt: '橙色是数据，蓝色是幻想。这些是最冷的链；与较热的链交换时会出现跳跃。',
      mcmc: '橙色是数据，蓝色是幻想。每次更新都从新的噪声出发，所以没有轨迹。',
      exact: '橙色是数据，蓝色是幻想。这些是相互独立的精确样本，所以没有轨迹。',
      ...ofFlips('橙色是数据，蓝色是幻想。每个幻想都只是一行数据做了权重最大的那次翻转，所以从不离开数据。'),
      nce: '橙色是数据，蓝色是幻想。这些是每次更新重新抽取的噪声，从不跟随模型。',
      frozen: '橙色是数据，蓝色是幻想。粒子的副本继续做吉布斯采样，模型不再学习。',
    },
    chains: '由什么推动粒子',
    modes: { training: '训练', frozen: '冻结模型' },
    formula: (rows) =>
      `两条轴是 ${rows} 行训练数据的前两个主成分，即它们变化最大的方向。两个方向会掩盖很多信息，所以粒子的类别按全部像素上最近的那一行来定。类别就是标签；没有标签时，则是一组相似的行。`,
    direction: (axis, share) => `主成分 ${axis}：占方差的 ${share}`,
    dataPicture: '训练数据在前两个主成分上的分布',
    fantasyPicture: '幻想粒子及其轨迹。另外两个面板用文字给出同样的内容。',
    goOn: '继续学习',
    particlesTitle: '粒子',
    atUpdate: (to) => `第 ${to} 次更新时。选一个来跟踪。`,
    overUpdates: (to, from, looks) => `第 ${from} 到 ${to} 次更新间观察了 ${looks} 次。选一个来跟踪。`,
    overSteps: (to, from) => `吉布斯采样第 ${from} 到 ${to} 步。选一个来跟踪。`,
    stuck: (stuck, count) => `${count} 条链中有 ${stuck} 条似乎卡住了（带圈）：总在同一类别。`,
    stuckUnknown: '让它们跑一会儿，才看得出哪些链卡住了。',
    coverageTitle: '遗漏的模式',
    coverageCaption: '每个类别在数据（橙）和幻想（蓝）中所占的比例。',
    kind: (name, data, fantasy) => `类别 ${name}：占数据的 ${data}，占幻想的 ${fantasy}`,
    missed: (missed, kinds) =>
      missed ? `这段时间里，${kinds} 个类别中有 ${missed} 个没有粒子。` : '这段时间里，每个类别都有粒子到过。',
  },
);
