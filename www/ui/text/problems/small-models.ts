import type { SmallModelProblem } from '#engine';
import type { Wordings } from '../errors.ts';

export default {
  'too-many-states': ({ units, most }) => `有 ${units} 个单元时，Z 是 2^${units} 项之和；最多只能算到 ${most} 个单元。`,
  'no-block-gibbs': () => '分块吉布斯采样要求层内没有连边，请逐个单元采样。',
  'bad-drawing': () => 'drawing 应是 1 到 64 个高度，每个是从 0（最低）到 z（最高）的数字或字母，且不能全为 0。',
  'bad-weight': ({ entry, most }) =>
    `“${entry}”不是权重。请写成 v1:-0.5 或 v1h2:1.5，数值在 -${most} 到 ${most} 之间。`,
} satisfies Wordings<SmallModelProblem>;
