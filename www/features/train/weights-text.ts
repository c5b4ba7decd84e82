// The filters, and one unit's update.
import { defineText } from '../../ui/text/language.ts';

export const weightsText = defineText(
  {
    title: 'Weights',
    caption: 'Each tile is what one hidden unit looks for. Pick one to see it learn.',
    formula:
      'A tile is one row of W. Ink on a positive weight turns its unit on, and ink on a negative weight turns it off. Low energy means high probability.',
    picture: (count: number, unit: number) =>
      `Filters of ${count} hidden units; unit ${unit} is selected. Arrow keys select another.`,
    visibleBias: 'Visible bias α',
    unit: (unit: number) => `How unit ${unit} learns`,
    unitCaption: 'Where data and fantasy disagree, the weights move.',
    atUpdate: (update: string) => `Update ${update}.`,
    nextUpdate: (update: string) => `Next update (${update}).`,
    unitFormula:
      'The gradient G is positive minus negative. The step ΔW follows from it, and has a picture of its own only if momentum or decay makes it more than G rescaled.',
    stepSymbols: 'η is the rate, m the momentum, d the weight decay, and ΔW′ the step before.',
    centredFormula:
      'Centring is on: both averages are taken about μ, the mean of each pixel, and λ, a running mean of each hidden unit.',
    positive: 'Positive',
    negative: 'Negative',
    gradient: 'Gradient',
    step: 'Step',
    filter: 'New weights',
  },
  {
    title: '权重',
    caption: '每一格是一个隐藏单元寻找的图案。选一格，看它如何学习。',
    formula: '每一格是 W 的一行。墨迹落在正权重上会促使该单元开启，落在负权重上则促使它关闭。能量越低，概率越高。',
    picture: (count, unit) => `${count} 个隐藏单元的滤波器，当前选中单元 ${unit}。可用方向键选择。`,
    visibleBias: '可见偏置 α',
    unit: (unit) => `单元 ${unit} 如何学习`,
    unitCaption: '数据与幻想不一致的地方，权重就会移动。',
    atUpdate: (update) => `第 ${update} 次更新。`,
    nextUpdate: (update) => `下一次（第 ${update} 次）更新。`,
    unitFormula: '梯度 G 是正相减负相，步长 ΔW 由它得出。只有动量或衰减使它不再只是 G 的缩放时，才单独画出。',
    stepSymbols: 'η 是学习率，m 是动量，d 是权重衰减，ΔW′ 是上一步。',
    centredFormula: '已开启中心化：两个平均值都以 μ（各像素的均值）和 λ（各隐藏单元的滑动均值）为中心。',
    positive: '正相',
    negative: '负相',
    gradient: '梯度',
    step: '步长',
    filter: '新权重',
  },
);
