import { defineText } from '../../../ui/text/language.ts';

export const accuracyText = defineText(
  {
    title: 'Accuracy',
    caption: 'How often the likeliest label is the true one.',
    formula:
      'The sum has one term for each class, so it is exact. In a stack, v is the mean code of the picture, and the chart tries 2,000 evenly spaced rows; otherwise it tries up to 10,000.',
    heldOut: 'held-out rows right',
    training: 'training rows right',
    mistakes: 'See its mistakes',
    summary: (error: string, rows: string, update: string) =>
      `${error}% of ${rows} rows are wrong at update ${update}.`,
    confusion: 'A row for each true class, and a column for each answer',
    worst: 'The worst mistakes: truth → answer',
  },
  {
    title: '准确率',
    caption: '最可能的标签有多大比例是真实标签。',
    formula:
      '求和时每个类别只有一项，所以是精确的。多层模型中 v 是图像的平均编码，图表测试 2,000 行等距样本；否则最多测试 10,000 行。',
    heldOut: '留出数据的正确率',
    training: '训练数据的正确率',
    mistakes: '查看错误',
    summary: (error, rows, update) => `第 ${update} 次更新时，${rows} 行中有 ${error}% 识别错误。`,
    confusion: '每行是一个真实类别，每列是一种回答',
    worst: '最严重的错误：真实 → 回答',
  },
);
