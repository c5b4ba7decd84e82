// Label units and stacks.
import { defineText } from './language.ts';

export const layersText = defineText(
  {
    title: 'Labels and layers',
    button: 'Layers',
    pixels: (count: string) => `${count} pixels`,
    labels: (count: number) => `${count} labels`,
    frozen: (layer: number, units: string) => `Layer ${layer}: ${units} units, frozen`,
    learning: (layer: number, units: string) => `Layer ${layer}: ${units} units, learning`,
    add: 'Add a layer',
    remove: 'Remove the top one',
    aboutAdding: 'Adding freezes the model, and trains a new RBM on its hidden units. There can be three layers.',
    aboutLabels:
      'One more visible unit for each class, so that the model can recognise a picture and dream one to order.',
    aboutRecognition:
      'At 0 it learns P(v, y), and at 1 only P(y|v), by its exact gradient. In between it mixes the two.',
    replaying: (layer: number, percent: number) => `Replaying layer ${layer}: ${percent}%`,
    asPixels: 'drawn as pixels',
    filtersCaption: (layer: number, shown: number) =>
      `Layer ${layer}’s first ${shown} filters, each drawn as the sum of the filters below it.`,
    ofJoint: 'of P(v, y)',
    ofCode: (hasLabels: boolean) => `of P(${hasLabels ? 'code, y' : 'code'})`,
    guessed: 'the data, with labels drawn from P(y|v)',
  },
  {
    title: '标签与层',
    button: '层',
    pixels: (count) => `${count} 个像素`,
    labels: (count) => `${count} 个标签`,
    frozen: (layer, units) => `第 ${layer} 层：${units} 个单元，已冻结`,
    learning: (layer, units) => `第 ${layer} 层：${units} 个单元，正在学习`,
    add: '添加一层',
    remove: '移除顶层',
    aboutAdding: '添加一层会冻结当前模型，并在它的隐藏单元上训练新的 RBM。最多三层。',
    aboutLabels: '为每个类别增加一个可见单元，模型就能识别图像，也能按要求做梦。',
    aboutRecognition: '为 0 时学习 P(v, y)；为 1 时只用精确梯度学习 P(y|v)；介于两者之间则混合。',
    replaying: (layer, percent) => `正在重放第 ${layer} 层：${percent}%`,
    asPixels: '已画成像素',
    filtersCaption: (layer, shown) => `第 ${layer} 层的前 ${shown} 个滤波器，每个都画成下层滤波器的加权和。`,
    ofJoint: '针对 P(v, y)',
    ofCode: (hasLabels) => `针对 P(${hasLabels ? '编码, y' : '编码'})`,
    guessed: '数据本身，标签由 P(y|v) 抽取',
  },
);
