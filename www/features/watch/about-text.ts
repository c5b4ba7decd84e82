import { defineText } from '../../ui/text/language.ts';

export const aboutText = defineText(
  {
    sections: [
      [
        'What is a restricted Boltzmann machine?',
        'It is a network of switches in two layers: pixels, and hidden units. Every pixel is joined to every hidden unit by a weight, and “restricted” means that nothing is joined inside a layer. The weights give each possible picture a probability. Learning adjusts them until pictures like the real ones are the probable ones.',
      ],
      [
        'Why two pushes?',
        'Making real pictures more probable is easy: that is the positive phase, in orange. But probabilities must add up to 1, so something else has to fall, and there are far too many pictures to go through. So the machine makes up a few pictures of its own, its fantasies, and pushes those down: the negative phase, in blue. Once its fantasies are like the data, the pushes cancel.',
      ],
      [
        'What am I looking at?',
        'A real machine, learning on this device as you watch. The terrain is a walk from picture to picture, a few pixels at a time, and its height is how much more probable learning has made each one, in nats: one nat more is about 2.7 times as probable. Point at it to see the picture that lies there, or at a hidden unit to see its two pushes.',
      ],
      [
        'What is the catch?',
        'A fantasy is made by Gibbs steps, each of them one trip up to the hidden units and down again, and a fair one takes very many. Contrastive divergence (CD) takes a short cut: it starts each one at a real picture and stops after a step. That is quick, but it never visits the ground far from the data, where false hills can grow unseen. Persistent CD (PCD) lets its fantasies wander on from one update to the next, so it finds more of them.',
      ],
    ],
    toLessons: 'Start the lessons',
    toTrain: 'See every number of this run',
  },
  {
    sections: [
      [
        '什么是受限玻尔兹曼机？',
        '它是一个由开关组成的两层网络：一层是像素，一层是隐藏单元。每个像素和每个隐藏单元之间都有一个权重，“受限”是指同一层之内没有连接。这些权重给每一幅可能的图像一个概率。学习就是调整权重，直到与真实图像相像的图像成为概率高的图像。',
      ],
      [
        '为什么要推两下？',
        '提高真实图像的概率很容易，这就是正相，用橙色表示。但概率之和必须为 1，总得有别的图像降下来，而图像多得数不完。于是机器自己编出几幅图像，也就是它的幻想，再把它们往下压：这就是负相，用蓝色表示。当幻想变得和数据一样，两股推力就相互抵消了。',
      ],
      [
        '我看到的是什么？',
        '一台真正的机器，此刻就在这台设备上学习。地形是从一幅图像走到另一幅图像的一条路，每次只改动几个像素；高度表示学习让这幅图像的概率提高了多少，单位是奈特：每高 1 奈特，概率约为原来的 2.7 倍。指向地形可以看到那里的图像，指向隐藏单元可以看到它受到的两股推力。',
      ],
      [
        '代价是什么？',
        '幻想靠吉布斯采样产生，每一步都是上到隐藏单元再下来；要得到不偏不倚的幻想，需要走很多步。对比散度（CD）走了捷径：每个幻想都从真实图像出发，走一步就停。这样很快，但它从不去远离数据的地方，虚假的山峰会在那里悄悄长起来。持续对比散度（PCD）让幻想在一次次更新之间继续游走，因此能发现更多这样的山峰。',
      ],
    ],
    toLessons: '开始上课',
    toTrain: '查看这次训练的全部数字',
  },
);
