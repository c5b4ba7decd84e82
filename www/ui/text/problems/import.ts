import { tidy } from '../../../engine/import/description.ts';
import type { Advice, ImportCause, Place } from '../../../engine/import/module.ts';
import type { OwnDataProblem } from '../../../engine/import/problems.ts';
import type { Wordings } from '../errors.ts';
import { readFailureInChinese } from '../reasons.ts';
import ofSmallModels from './small-models.ts';

const at = ({ number }: Place, column: number): string => `第 ${number} 行第 ${column} 列`;

const ACCEPTED: Record<string, string | undefined> = {
  shape: '形状应写成“宽x高”（如 28x28，最多 4096 个像素）或 none',
  threshold: '阈值应为数字',
  cut: '切分长度应为不小于 1 的整数或 none',
  scale: '数值范围应写成“低..高”（如 0..255）',
  testScale: '数值范围应写成“低..高”（如 0..255）',
};

const ADVICE: Record<Advice, string> = {
  unpack: '请先解压。',
  table: '请另存为 CSV。',
  picture: '请另存为 PNG 或 JPEG。',
  python: '请在 Python 中载入它，再用 numpy.savez 保存其中的数组。',
  matlab: '请载入它，再用 save -v7 重新保存。',
  model: '请把它作为模型打开。',
  digits: '请用 1 表示笔迹，用 0 表示背景。',
};

const OTHER_LAYOUTS = '如果每列是一个样本，请选择“每列一个样本”；如果一行含有多个样本，请按一个样本的长度切分。';

const causes: Wordings<ImportCause> = {
  'empty-file': () => '文件是空的。',
  'web-page': () => '这是一个网页而不是数据，下载可能失败了。',
  'foreign-format': ({ format, advice }) => `无法读取这类文件（${format}）。${ADVICE[advice]}`,
  'unknown-format': () => '这不是 IDX、.npy、.npz、.mat、PNG、JPEG、BMP，也不是 UTF-8 或 UTF-16 的文本表格。',
  'no-data': () => '这些文件中没有表格、数组或图片。',
  'no-numbers': () => '其中没有由数字组成的行。',
  'only-labels': () =>
    '其中只有标签（每行一个值）。请提供图片文件，或同时提供两者；如果它是一长串数值，请按一行的长度切分。',
  unreadable: ({ detail }) => `无法读完文件，它已损坏或被截断（${readFailureInChinese(detail)}）。`,
  truncated: ({ promised, found }) => `文件被截断：文件头声明有 ${promised} 行，实际只有 ${found} 行。`,
  'trailing-bytes': ({ promised }) => `文件头声明的 ${promised} 行之后还有多余内容。`,
  'array-type': ({ dtype }) => `数组的类型是 ${dtype}，不是普通数字。请用 astype("float32") 转换后再保存。`,
  'matlab-type': () => '这个变量不是普通的实数。请用 double() 或 cell2mat() 把它变成矩阵。',
  'array-shape': ({ shape }) => `形状为 ${shape} 的数组既不是数据行，也不是图片。`,
  'too-many-rows': ({ found, limit }) => `文件声明有 ${found} 行，上限是 ${limit} 行。`,
  'too-many-lines': ({ line, limit }) => `第 ${line} 行超出了 ${limit} 行的上限。`,
  'too-many-units': ({ found, limit }) => `每行有 ${found} 个值，上限是 ${limit} 个可见单元。${OTHER_LAYOUTS}`,
  'too-many-bytes': () => '数据解压后超过 1 GiB 的上限。',
  'huge-picture': ({ width, height, limit }) => `图片为 ${width} × ${height} 像素，上限是 ${limit * 100} 万像素。`,
  'long-line': ({ line, limit }) =>
    `第 ${line} 行太长（最多 ${limit} 个可见单元），或其中的引号没有闭合。${OTHER_LAYOUTS}`,
  'ragged-row': ({ line, found, expected }) => `第 ${line} 行有 ${found} 个值，其他行有 ${expected} 个。`,
  'summary-row': ({ line, text }) => `第 ${line} 行是汇总（“${text}”）而不是数据，请删除它。`,
  'not-a-number': ({ place, column, text }) => `${at(place, column)}${text ? `的“${text}”不是数字` : '缺少数值'}。`,
  'joined-cells': ({ place, column, text }) =>
    `${at(place, column)}的“${text}”是挤在一格里的两个数。请统一分隔符；如果它是一个标签，请将该列设为标签。`,
  'cut-mismatch': ({ values, cut }) => `共有 ${values} 个值，无法切分为每行 ${cut} 个。`,
  'label-count': ({ labels, rows }) => `有 ${labels} 个标签，数据却有 ${rows} 行。`,
  'bad-correction': ({ name, value }) => `${ACCEPTED[name] ?? `${name} 应为 true 或 false`}，而不是“${value}”。`,
  'unknown-correction': ({ name }) => `没有名为“${name}”的更正项。`,
  'no-such-column': ({ label }) => `没有“${label}”这一列。`,
  'missing-column': ({ name }) => `缺少训练数据中的列“${name}”。请使用相同的列名，或删除表头。`,
  'other-width': ({ found, expected }) => `每行有 ${found} 个值，而训练数据有 ${expected} 个可见单元。`,
  'bad-conversion': () => '模型中关于其数据读取方式的记录已损坏。',
  'lacks-labels': () => '它没有标签，而训练部分有。',
  'which-header': ({ line }) => `第 ${line} 行是表头还是数据？`,
  'which-way-round': ({ first, last }) => `是每行一个、共 ${first} 个样本，还是每列一个、共 ${last} 个？`,
  'which-blocks': ({ height }) => `每 ${height} 行组成的一块是一个样本吗？`,
  'which-zero': () => '数值为 −1、0 和 1。请设定阈值：0.5 把 0 记为 0，0 把它记为 1。',
  'which-scale': ({ found, known }) =>
    `数值范围似乎是 ${tidy(found.low)} 到 ${tidy(found.high)}，而训练数据是 ${tidy(known.low)} 到 ${tidy(known.high)}。`,
  faint: ({ threshold }) => `笔迹比 ${tidy(threshold)} 更淡，多数图片会几乎是空白。请降低阈值。`,
  'shape-mismatch': ({ width, height, units }) => `形状 ${width}x${height} 与每行 ${units} 个值不符。`,
  'no-shape-to-transpose': () => '不是图片的数据无法转置，请同时给出形状。',
  'which-part': ({ parts }) => `数据在哪一部分？请选择：${parts.join('、')}。`,
  'which-label': ({ columns }) => `这 ${columns} 列中，第一列或最后一列是标签吗？`,
  'which-smaller-size': ({ width, height, limit }) =>
    `图片为 ${width} × ${height} 像素，上限是 ${limit} 个可见单元。请给出缩小后的形状，如 28x28。`,
  'which-common-size': ({ width, height }) =>
    `这张图片为 ${width} × ${height} 像素，与之前的不同。请给出统一的形状，如 28x28。`,
  'stray-value': ({ place, column, value }) =>
    `${at(place, column)}的 ${tidy(value)} 与其他值相差很大。请改正它，或将该列设为标签，或设定阈值。`,
  'no-model': () => '其中没有模型：模型应有一个权重矩阵，以及与它的两个维度对应的两组偏置。',
  'huge-model': ({ visible, hidden }) =>
    `模型有 ${visible} 个可见单元和 ${hidden} 个隐藏单元，上限分别是 4096 和 2048。`,
  'which-reading': () => '这些数组可以有多种解读，请选择一种。',
};

const others: Wordings<OwnDataProblem> = {
  'cannot-open': ({ name, reason }) => `无法打开 ${name}：${reason}。`,
  'own-data-gone': ({ name }) => `数据“${name}”来自用户自己的文件，链接无法携带。请重新打开这些文件。`,
  // The Small models screen has this code too, without a name.
  'bad-drawing': ({ name }) => (name ? `手绘图案“${name}”不完整，链接可能被截断了。` : ofSmallModels['bad-drawing']()),
  'no-grey': () => '这个数据集的灰度值太多（超过 256 MiB），没有保留，因此无法对像素采样。请使用阈值。',
  'too-many-classes': () => '数据有超过 256 种不同的标签，无法使用标签单元或按数字筛选。',
  'needs-own-data': () => '这个模型是用你自己的数据训练的，请提供那些数据。',
  'not-data': () => '数据应为路径（Node 中）、File、Blob、文件的字节、它们的列表，或 { rows }。',
  'uneven-rows': ({ row, found, expected }) => `第 ${row} 行有 ${found} 个值，第一行有 ${expected} 个。`,
};

export const describeImportCause = (cause: ImportCause): string => causes[cause.code](cause as never);

const withFileName = Object.entries(causes).map(([code, wording]) => [
  code,
  (problem: { file?: string }) => `${problem.file ? `${problem.file}：` : ''}${wording(problem as never)}`,
]);

export default { ...(Object.fromEntries(withFileName) as typeof causes), ...others };
