// The glossary's terms for what a model is made of.
import { term } from './term.ts';

export default [
  term(
    '',
    [
      'RBM',
      'RBMs?|restricted( Boltzmann machines?)?',
      'Restricted Boltzmann machine: two layers of on-or-off units, with weights between the layers and none within one.',
    ],
    ['RBM', '受限(玻尔兹曼机)?', '受限玻尔兹曼机：两层或开或关的单元，层与层之间有权重，层内没有。'],
  ),
  term(
    '',
    [
      'Boltzmann machine',
      'Boltzmann machines?',
      'A network of units that turn on and off by chance, some of them hidden. Many hidden causes can act at once, where a mixture has only one.',
    ],
    [
      '玻尔兹曼机',
      '玻尔兹曼机',
      '由随机开关的单元组成的网络，其中有些单元是隐藏的。许多隐藏原因可以同时起作用，而混合模型每次只有一个。',
    ],
  ),
  term(
    '',
    [
      'Markov random field',
      'Markov random fields?',
      'A distribution that is given by an energy with a term for each unit and each edge of a graph.',
    ],
    ['马尔可夫随机场', '马尔可夫随机场', '由能量给出的分布，图中的每个单元和每条边各贡献一项能量。'],
  ),
  term(
    '',
    ['Potential', 'potentials?', 'A positive factor of a state’s probability, from one unit or one edge.'],
    ['势函数', '势函数', '状态的概率中来自一个单元或一条边的正因子。'],
  ),
  term(
    'v',
    [
      'Visible units, v',
      'visible( units?)?',
      'The layer that holds the data: one unit for each pixel, which is 1 (on) or 0 (off).',
    ],
    ['可见单元 v', '可见(单元)?', '存放数据的那一层：每个像素一个单元，取 1（开）或 0（关）。'],
  ),
  term(
    'h',
    [
      'Hidden units, h',
      'hidden( units?)?',
      'The layer that the data never shows. Each unit learns to notice, and to draw, one feature.',
    ],
    ['隐藏单元 h', '隐藏(单元)?', '数据里看不到的那一层。每个单元学会察觉并画出一种特征。'],
  ),
  term(
    'W',
    [
      'Weights, W',
      'weights?',
      'How much a visible and a hidden unit like to be on together. W has a row for each hidden unit. A picture’s weight is another thing: how much it counts.',
    ],
    [
      '权重 W',
      '权重',
      '一个可见单元与一个隐藏单元有多倾向于同时开启。W 的每一行对应一个隐藏单元。图像的权重是另一回事：指它算多少。',
    ],
  ),
  term(
    'α β',
    [
      'Biases, α and β',
      'bias(es)?|α|β',
      'How much a unit likes to be on by itself. α holds those of the visible units and β those of the hidden ones. In code they are a and b.',
    ],
    [
      '偏置 α 和 β',
      '偏置',
      '一个单元自身有多倾向于开启。α 是可见单元的偏置，β 是隐藏单元的偏置。在代码里写作 a 和 b。',
    ],
  ),
  term(
    'E',
    [
      'Energy, E',
      'energy|energies',
      'A score for a state of all the units. The lower it is, the more probable the state.',
    ],
    ['能量 E', '能量', '给全部单元的一个状态打的分。能量越低，状态的概率越高。'],
  ),
  term(
    'F',
    [
      'Free energy, F',
      'free[- ]energ(y|ies)',
      'The energy of a picture alone, with the hidden units summed out. Lower is more probable.',
    ],
    ['自由能 F', '自由能', '对隐藏单元求和之后，单独一幅图像的能量。越低，概率越高。'],
  ),
  term(
    'Z',
    [
      'Partition function, Z',
      'partition function|Z',
      'The sum of exp(−E) over all states. Dividing by it turns scores into probabilities.',
    ],
    ['配分函数 Z', '配分函数', 'exp(−E) 在所有状态上的总和。除以它，分数就变成了概率。'],
  ),
  term(
    'P^ Pˆ',
    [
      'Unnormalized probability, P̂',
      'unnormalized( probability)?|P̂',
      'exp(−F): a picture’s probability before it is divided by Z.',
    ],
    ['未归一化的概率 P̂', '未归一化', 'exp(−F)：图像的概率在除以 Z 之前的值。'],
  ),
  term(
    'σ',
    ['Sigmoid, σ', 'sigmoids?|σ', 'σ(x) = 1 / (1 + exp(−x)). It turns a unit’s input into its chance of being on.'],
    ['Sigmoid 函数 σ', 'sigmoid', 'σ(x) = 1 / (1 + exp(−x))。它把单元的输入变成开启的概率。'],
  ),
  term(
    '',
    [
      'Softplus',
      'softplus',
      'log(1 + exp(x)), a hidden unit’s term in the free energy. NumPy’s logaddexp(0, x) gives it with no overflow.',
    ],
    [
      'Softplus 函数',
      'softplus',
      'log(1 + exp(x))，即一个隐藏单元在自由能中的那一项。NumPy 的 logaddexp(0, x) 算它不会溢出。',
    ],
  ),
  term(
    '',
    ['Filter', 'filters?', 'One hidden unit’s weights, laid out as a picture.'],
    ['滤波器', '滤波器', '一个隐藏单元的权重，排成一幅图。'],
  ),
  term(
    'y',
    ['Label units, y', 'label units?', 'One more visible unit for each class, so that the model can name a picture.'],
    ['标签单元 y', '标签单元', '每个类别多加一个可见单元，使模型能说出图像是什么。'],
  ),
  term(
    '',
    [
      'Deep belief net',
      'deep belief nets?|stacks?',
      'A stack of RBMs, each trained on the hidden units of the one below.',
    ],
    ['深度信念网络', '深度信念网络', '叠起来的多个 RBM，每个都在下一层的隐藏单元上训练。'],
  ),
  term(
    'T',
    [
      'Temperature, T',
      'temperatures?',
      'What the energy is divided by. Hot models are nearly random, and at 0 a chain only goes downhill.',
    ],
    ['温度 T', '温度', '用来除能量的数。高温的模型近乎随机；温度为 0 时，链只走下坡。'],
  ),
  term(
    '',
    [
      'Hopfield network',
      'Hopfield(’s)? network',
      'A network that stores memories as valleys of energy, and recalls one by rolling downhill.',
    ],
    ['霍普菲尔德网络', '霍普菲尔德网络', '把记忆存成能量的谷、靠滚下山坡来回忆的网络。'],
  ),
  term(
    's',
    [
      'Ising model',
      'Ising( model)?|spins?',
      'A magnet: a grid of spins s, each +1 or −1, in which neighbours like to agree.',
    ],
    ['伊辛模型', '伊辛(模型)?|自旋', '一种磁体：由自旋 s 组成的网格，每个自旋是 +1 或 −1，相邻的倾向于一致。'],
  ),
  term(
    '',
    ['Magnetisation', 'magnetisation', 'The mean spin of one picture, from −1 to 1.'],
    ['磁化强度', '磁化强度', '一幅图像中自旋的平均值，在 −1 到 1 之间。'],
  ),
  term(
    '',
    [
      'Critical temperature',
      'critical temperature',
      '2.27 for the Ising model. Below it a magnet has two phases, nearly all up and nearly all down.',
    ],
    ['临界温度', '临界温度', '伊辛模型的临界温度是 2.27。低于它，磁体有两个相：几乎全部向上和几乎全部向下。'],
  ),
];
