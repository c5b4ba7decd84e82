// Label units and stacks, in play.
import { defineText } from '../../ui/text/language.ts';

export const netText = defineText(
  {
    recognition: 'What it is',
    recognitionCaption: (classes: number, isStack: boolean) =>
      `P(y|v), exact${isStack ? ' for the picture’s mean code' : ''}, from a sum of ${classes} terms. With each label: how far its free energy is above the lowest.`,
    recognitionFormula:
      'Each label is tried in turn beside the picture. The model’s own Z cancels, and leaves a partition function with one term for each class.',
    blank: 'Nothing drawn',
    noLabels: 'Without label units, this model does not name pictures.',
    askLabels: 'Use one that does',
    tryLabels: 'Try one that names digits',
    classToDream: 'Class to dream',
    anyClass: 'any',
    clampedCaption:
      'Gibbs sampling with a label held on. For the first 100 steps it speaks louder, to lead the chains out of the noise.',
    net: 'The whole net',
    netCaption: (hasLabels: boolean): string =>
      hasLabels
        ? 'Left: your drawing rises to its label. Right: choose a label, and the top layer’s dream descends to a picture.'
        : 'Left: your drawing rises to the top. Right: the top layer’s dream descends to a picture.',
    labels: (count: number) => `${count} label units`,
    layer: (layer: number, units: string) => `Layer ${layer}: ${units} units`,
    pixels: 'Pixels',
    rising: (layer: string) => `${layer}, for your drawing`,
    falling: (layer: string) => `${layer}, for the dream`,
    firstLayerOnly: 'Only the first layer takes part.',
    ofMeanCode: 'The top layer’s, for the picture’s mean code.',
  },
  {
    recognition: '它是什么',
    recognitionCaption: (classes, isStack) =>
      `P(y|v)，${isStack ? '对图像的平均编码' : ''}由 ${classes} 项求和精确算出。标签旁的数是它的自由能比最低值高出多少。`,
    recognitionFormula: '把每个标签依次放在图像旁边试一遍。模型本身的 Z 被约掉，剩下的配分函数每个类别只有一项。',
    blank: '还没有画',
    noLabels: '这个模型没有标签单元，说不出图像是什么。',
    askLabels: '换一个有标签的',
    tryLabels: '试试能认数字的模型',
    classToDream: '要梦见的类别',
    anyClass: '任意',
    clampedCaption: '钳制一个标签的吉布斯采样。最初 100 步里标签的作用被放大，以便把链带出噪声。',
    net: '整个网络',
    netCaption: (hasLabels) =>
      hasLabels
        ? '左：你的手写向上传到它的标签。右：选一个标签，顶层的梦就向下传成图像。'
        : '左：你的手写向上传到顶层。右：顶层的梦向下传成图像。',
    labels: (count) => `${count} 个标签单元`,
    layer: (layer, units) => `第 ${layer} 层：${units} 个单元`,
    pixels: '像素',
    rising: (layer) => `${layer}（你的手写）`,
    falling: (layer) => `${layer}（梦）`,
    firstLayerOnly: '只有第一层参与。',
    ofMeanCode: '这是顶层对图像的平均编码给出的值。',
  },
);
