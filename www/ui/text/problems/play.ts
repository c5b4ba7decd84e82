import type { LinkProblem } from '../../../state/link-problems.ts';
import type { Wordings } from '../errors.ts';

export default {
  'unknown-parameter': ({ name, known }) => `此页面没有名为“${name}”的参数。可用的有 ${known.join('、')}。`,
  'bad-runs': ({ value }) => `runs 应列出二到四组训练，形如 k=1;k=10;method=pcd,rate=0.05，而不是“${value}”。`,
  'seed-in-runs': () => '对比的各组训练共用一个种子，请把 seed 写在 runs 之外。',
} satisfies Wordings<LinkProblem>;
