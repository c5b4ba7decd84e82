import { defineText } from '../../ui/text/language.ts';

/** What the data is called, and what the machine learns to do with it. */
interface Words {
  one: string;
  many: string;
  verb: string;
}

export const isDigits = (data: string): boolean => data === 'mnist' || data === 'mnist-test';

export const watchText = defineText(
  {
    words: (data: string): Words =>
      isDigits(data)
        ? { one: 'digit', many: 'digits', verb: 'write' }
        : { one: 'pattern', many: 'patterns', verb: 'draw' },
    headline: ({ verb, many }: Words) => `A restricted Boltzmann machine learns to ${verb} ${many}`,
    /** Words in [brackets] are orange, and words in {braces} are blue. */
    sentences: {
      waiting: 'It has learnt nothing yet. Press play to watch it learn.',
      up: ({ one }: Words) => `It looks at [a real ${one}], and some of its hidden units turn on.`,
      down: {
        redrawn: 'From those units it redraws the picture. This is {its fantasy}.',
        own: 'From its hidden units it draws a picture of its own: {a fantasy}.',
        neighbours: 'It tries flipping each pixel. The flips that it likes glow: {its fantasies}.',
        noise: 'It is also shown some static, in place of {a fantasy}.',
      },
      push: ({ many }: Words) => `Then it learns a little: [real ${many} push up], and {its fantasies push down}.`,
      starting: ({ many }: Words) => `Again and again, [real ${many} push up] and {its fantasies push down}.`,
      climbing: ({ many }: Words) => `Hills grow under [the real ${many}], and {its fantasies} climb after them.`,
      neighbours: ({ many }: Words) =>
        `It needs no Z: it only compares [the real ${many}] with {pictures one pixel away}.`,
      noise: ({ many }: Words) => `It sums no Z: it only learns to tell [the real ${many}] from {static}.`,
      matched: ({ many }: Words) =>
        `It settles: {its fantasies} match [the real ${many}], so the pushes nearly cancel.`,
      nearing: ({ many }: Words) => `{Its fantasies} look somewhat like [the real ${many}].`,
      alike: ({ many }: Words) => `{Its fantasies} look like [the real ${many}].`,
      finished: ({ many }: Words) => `Learning has ended, and {its fantasies} look like [the real ${many}].`,
      unlike: ({ many }: Words) => `It has learnt a little, but {its fantasies} do not look like [the real ${many}].`,
      bunched: ({ many }: Words) => `{Its fantasies} have bunched together: [the real ${many}] are far more varied.`,
      stalled: ({ many }: Words) => `It has not learnt [the real ${many}]: independent pixels would do about as well.`,
      worse: ({ many }: Words) => `It fits [the real ${many}] badly: even independent pixels would do better.`,
      positive: 'On a copy, [only the data pushes]. Nothing holds {the fantasies} down.',
      negative: 'On a copy, {only the fantasies push}. Nothing holds [the data] up.',
      stopped: 'Training has stopped. This is the last picture before it did.',
    },
    machine: 'The machine',
    hiddenUnits: (shown: number, all: number) =>
      shown < all ? `${shown} of its ${all} hidden units` : 'Its hidden units',
    unitsCaption: 'Each is drawn as its weights, and lit when it is on.',
    filters: 'The weights of the first hidden units',
    unit: (index: number) => `Hidden unit ${index}`,
    statistics: (update: string, isCentred: boolean) =>
      `How often it is on with each pixel${isCentred ? ', centred' : ''}, in update ${update}`,
    terms: { positive: 'positive phase', negative: 'negative phase', gradient: 'gradient' },
    data: 'Data',
    dataOrigin: ({ many }: Words) => `real ${many}`,
    fantasy: 'Fantasy',
    pushUnit: 'push, in nats',
    pushes: (up: string, down: string) => `This update moves the data by ${up} nats, and the fantasies by ${down}.`,
    carries: (k: number) =>
      k === 1 ? 'How much redrawing changes the data' : `How much ${k} redrawings change the data`,
    measuredAt: (update: string) => `It was measured at update ${update}.`,
    klCaption: 'Lower is better: a good model redraws data as data. A fall alone is no proof.',
    terrain: 'What learning has made more probable',
    terrainCaption: 'Exact gain in log-probability',
    terrainFormula:
      'F is the free energy, and c puts the first fantasies at 0 on average. Z is the same for every picture, so it drops out. The walk goes from a first fantasy to a training row’s fantasy, to the row, and on to the next first fantasy. With CD a row’s fantasy is k Gibbs steps from it; with PL, RM and MPF it is its likeliest one-pixel neighbour; with other methods it is the nearest particle.',
    arrowsFormula:
      'An orange arrow is the change in −F at its row from the positive part of the next update alone, and a blue arrow that at its fantasy from the negative part. Where the rows weigh more than 1, both parts are divided by their mean weight. All arrows share the scale of the grey one.',
    sky: 'Every point on this line is a picture. Learning will raise those that it makes more probable.',
    firstFantasy: 'its first fantasies',
    arrowKey: (nats: string) => `= ${nats} nats`,
    walk: 'A place on the terrain',
    pictureThere: 'The picture at this place',
    hold: 'Hold to try',
    alone: { positive: 'Only up', negative: 'Only down' },
    dreams: 'But what does it dream from noise?',
    dreamsCaptions: {
      cd: 'CD’s fantasies have it easy: they start at the data. These began as noise.',
      pcd: 'These began as noise. PCD lets its fantasies roam as freely, so learning reaches these too.',
      other: 'These began as noise, with no help from the data.',
    },
    dreamsFormula: (steps: number) =>
      `Each chain starts at random pixels and takes ${steps} Gibbs steps. Its picture is the probability of every pixel at the last step.`,
    tryPcd: 'Train on with PCD',
    goOn: 'Keep training',
    whatIsThis: 'What is that?',
  },
  {
    words: (data) =>
      isDigits(data) ? { one: '数字', many: '数字', verb: '写' } : { one: '图案', many: '图案', verb: '画' },
    headline: ({ verb, many }) => `一台受限玻尔兹曼机正在学${verb}${many}`,
    sentences: {
      waiting: '它还什么都没学。按下开始，看它学习。',
      up: ({ one }) => `它看到[一个真实的${one}]，一些隐藏单元随之开启。`,
      down: {
        redrawn: '它只凭这些单元把图像重画一遍，这就是{它的幻想}。',
        own: '它凭隐藏单元画出一幅自己的图像，这就是{幻想}。',
        neighbours: '它试着翻转每个像素。它喜欢的翻转会发亮，这就是{它的幻想}。',
        noise: '它还会看到一些噪声，用来代替{幻想}。',
      },
      push: ({ many }) => `然后它学一点点：[真实的${many}向上推]，{它的幻想向下压}。`,
      starting: ({ many }) => `一次又一次，[真实的${many}向上推]，{它的幻想向下压}。`,
      climbing: ({ many }) => `[真实的${many}]脚下长出山峰，{它的幻想}跟着往上爬。`,
      neighbours: ({ many }) => `它不需要 Z：只把[真实的${many}]与{只差一个像素的图像}相比较。`,
      noise: ({ many }) => `它不对 Z 求和：只学习区分[真实的${many}]与{噪声}。`,
      matched: ({ many }) => `它稳定下来：{它的幻想}追上了[真实的${many}]，两股推力几乎抵消。`,
      nearing: ({ many }) => `{它的幻想}有几分像[真实的${many}]。`,
      alike: ({ many }) => `{它的幻想}看起来就像[真实的${many}]。`,
      finished: ({ many }) => `学习已经结束，{它的幻想}看起来就像[真实的${many}]。`,
      unlike: ({ many }) => `它学到了一点，但{它的幻想}还不像[真实的${many}]。`,
      bunched: ({ many }) => `{它的幻想}挤到了一起：[真实的${many}]要多样得多。`,
      stalled: ({ many }) => `它没有学会[真实的${many}]：各像素独立的模型也能做到这个程度。`,
      worse: ({ many }) => `它对[真实的${many}]拟合得很差：连各像素独立的模型都比它好。`,
      positive: '在副本上，[只有数据在推]，没有什么压住{幻想}。',
      negative: '在副本上，{只有幻想在压}，没有什么托住[数据]。',
      stopped: '训练已停止。这是停止之前的最后一幅画面。',
    },
    machine: '机器',
    hiddenUnits: (shown, all) => (shown < all ? `${all} 个隐藏单元中的 ${shown} 个` : '它的隐藏单元'),
    unitsCaption: '每个单元画成它的权重，开启时点亮。',
    filters: '前几个隐藏单元的权重',
    unit: (index) => `隐藏单元 ${index}`,
    statistics: (update, isCentred) =>
      `第 ${update} 次更新中它与各像素同时开启的频率${isCentred ? '（已中心化）' : ''}`,
    terms: { positive: '正相', negative: '负相', gradient: '梯度' },
    data: '数据',
    dataOrigin: ({ many }) => `真实的${many}`,
    fantasy: '幻想',
    pushUnit: '推力（奈特）',
    pushes: (up, down) => `这次更新使数据变动 ${up} 奈特，使幻想变动 ${down} 奈特。`,
    carries: (k) => (k === 1 ? '重画一遍会把数据改变多少' : `重画 ${k} 遍会把数据改变多少`),
    measuredAt: (update) => `测量于第 ${update} 次更新。`,
    klCaption: '越低越好：好的模型重画数据，画出的仍像数据。单凭下降还不算证明。',
    terrain: '学习提高了哪些图像的概率',
    terrainCaption: '对数概率的精确增量',
    terrainFormula:
      'F 是自由能，常数 c 使最初的幻想平均位于 0。Z 对每幅图像都一样，因此被消去。这条路从一个最初的幻想走到某行训练数据的幻想，再走到这行数据，然后走向下一个最初的幻想。使用 CD 时，一行数据的幻想是从它出发 k 步吉布斯采样的结果；使用 PL、RM 和 MPF 时，是它最可能的单像素邻居；使用其他方法时，则是离它最近的粒子。',
    arrowsFormula:
      '橙色箭头是下一次更新中单凭正相部分使该行数据的 −F 发生的变化，蓝色箭头是单凭负相部分使其幻想的 −F 发生的变化。若各行的权重大于 1，两部分都要除以平均权重。所有箭头的比例都与灰色箭头相同。',
    sky: '这条线上的每一点都是一幅图像。学习让哪幅图像的概率变高，那里就会升高。',
    firstFantasy: '最初的幻想',
    arrowKey: (nats) => `= ${nats} 奈特`,
    walk: '地形上的位置',
    pictureThere: '此处的图像',
    hold: '按住试试',
    alone: { positive: '只向上推', negative: '只向下压' },
    dreams: '从噪声出发会梦见什么？',
    dreamsCaptions: {
      cd: 'CD 的幻想占了便宜：它们从数据出发。这些则从噪声出发。',
      pcd: '这些都从噪声出发。PCD 让幻想同样自由地游走，所以学习也管得到它们。',
      other: '这些都从噪声出发，没有数据帮忙。',
    },
    dreamsFormula: (steps) => `每条链从随机像素出发，走 ${steps} 步吉布斯采样。图像是最后一步时各像素开启的概率。`,
    tryPcd: '改用 PCD 继续',
    goOn: '继续训练',
    whatIsThis: '这是什么？',
  },
);
