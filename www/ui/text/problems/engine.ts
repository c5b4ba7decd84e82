import type { Problem, SettingRange } from '#engine';
import type { Wordings } from '../errors.ts';
import { damageInChinese } from '../reasons.ts';

const SIZES: Record<string, string | undefined> = {
  'the number of layers': '层数',
  'the number of rows': '行数',
  'the number of visible units': '可见单元数',
  'the number of hidden units': '隐藏单元数',
};

function describeRange(range: SettingRange): string {
  switch (range.kind) {
    case 'whole':
      return ` ${range.min} 到 ${range.max} 的整数`;
    case 'whole-or-all':
      return ` ${range.min} 到 ${range.max} 的整数或 all`;
    case 'number':
      return ` ${range.min} 到 ${range.max} 的数`;
    case 'choice':
      return ` ${range.options.join('、')} 之一`;
    case 'switch':
      return ' true 或 false';
    case 'digits':
      return ' 0 到 9 的若干数字（如 038）或 all';
    case 'name':
      return '一个名称';
  }
}

export default {
  'bad-value': ({ name, value, range }) => `${name} 必须是${describeRange(range)}，而不是“${value}”。`,
  'unknown-setting': ({ name }) => `没有名为“${name}”的设置。`,
  'fixed-setting': ({ name }) => `${name} 不能在训练中途更改，请重新开始。`,
  'too-many-rows-at-once': ({ name, rows, units, most }) =>
    `${units} 个单元一次处理 ${rows} 行需要的内存太多。请把 ${name} 降到 ${most} 以内。`,
  overflow: ({ update }) =>
    `训练在第 ${update} 次更新后停止：权重即将溢出。学习率 × 权重衰减超过 2 时，每一步都会越走越远。请调低后重新开始。`,
  'no-rows': () => '数据中没有任何一行，请检查所选的数字。',
  'no-labels': () => '这份数据没有标签，因此无法从中挑选数字。',
  'needs-labels': ({ found }) =>
    `标签单元需要至少有两个类别的数据，而这份数据${found === 0 ? '没有标签' : '只有一个类别'}。`,
  'needs-float32': ({ methods }) =>
    `int16 只适用于整层更新的 ${methods.join(' 和 ').toUpperCase()}。使用其他方法时，请把运算精度设为 float32。`,
  'needs-label-units': () => '识别需要标签单元。请开启标签单元，或把识别比例设为 0。',
  'unknown-class': ({ name, classes }) =>
    `模型没有名为“${name}”的类别。${classes.length > 0 ? `它有 ${classes.join('、')}` : '它没有标签单元'}。`,
  'width-mismatch': ({ model, data }) => `模型有 ${model} 个可见单元，而数据每行有 ${data} 个。`,
  'over-limit': ({ name, size, limit }) => `${SIZES[name] ?? name}为 ${size}，必须在 1 到 ${limit} 之间。`,
  'damaged-data': ({ detail }) => `数据文件已损坏（${damageInChinese(detail)}）。`,
  'damaged-model': ({ detail }) => `这不是模型文件（${damageInChinese(detail)}）。`,
  'newer-format': ({ found, known }) => `文件的格式版本是 ${found}，此 rbm-lab 最高只能读取 ${known}。请更新 rbm-lab。`,
  'out-of-reach': ({ units, terms, limit, mostHidden }) =>
    `精确值是 2^${units}（约 ${terms}）项之和，而能算的最多是 2^${limit} 项。` +
    (mostHidden === undefined ? '' : `请把隐藏单元减到 ${mostHidden} 个以内，或改用其他方法。`),
  'no-entropy': ({ reason }) => `这里无法获得随机种子（${reason}），请手动输入。`,
} satisfies Wordings<Problem>;
