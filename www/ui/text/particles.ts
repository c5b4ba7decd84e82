// Where fantasy particles come from, and how they are shown.
import type { Sampler, Settings } from '#engine';
import { defineText } from './language.ts';
import { layersText } from './layers.ts';

const STEP_NAMES: Record<Sampler, [english: string, chinese: string]> = {
  block: ['step', '步'],
  'single-unit': ['single-unit sweep', '轮逐单元'],
};
const steps = ({ k, sampler }: Settings, kind = ''): string =>
  `${k} ${kind}${STEP_NAMES[sampler][0]}${k === 1 ? '' : 's'}`;
const stepsInChinese = ({ k, sampler }: Settings): string => `${k} ${STEP_NAMES[sampler][1]}吉布斯采样`;

export const particlesText = defineText(
  {
    origins: {
      cd: (settings: Settings) => `${steps(settings, settings.sampler === 'block' ? 'Gibbs ' : '')} from the data`,
      pcd: (settings: Settings) => `persistent chains, ${steps(settings, 'more ')}`,
      pt: ({ temperatures }: Settings) => `coldest of ${temperatures} temperatures`,
      mcmc: (settings: Settings) =>
        settings.layout === 'serial'
          ? `one chain from noise, ${steps(settings)} apart`
          : `from noise: burn-in of ${settings.burnIn}, then ${steps(settings)}`,
      exact: () => 'exact draws, which the update did not need',
    },
    ofNextUpdate: (origin: string) => `Next update: ${origin}`,
    noneYet: 'Fantasy particles appear with the first update.',
    show: 'Show fantasy particles as',
    samples: 'bits',
    probabilities: 'P(v|h)',
  },
  {
    origins: {
      cd: (settings) => `从数据出发，${stepsInChinese(settings)}`,
      pcd: (settings) => `持续链，再做 ${stepsInChinese(settings)}`,
      pt: ({ temperatures }) => `${temperatures} 个温度中最冷的一层`,
      mcmc: (settings) =>
        settings.layout === 'serial'
          ? `从噪声出发的一条链，间隔 ${stepsInChinese(settings)}`
          : `从噪声预热 ${settings.burnIn} 步，再做 ${stepsInChinese(settings)}`,
      exact: () => '精确采样，更新并未用到它们',
    },
    ofNextUpdate: (origin) => `下一次更新：${origin}`,
    noneYet: '第一次更新之后，这里会出现幻想粒子。',
    show: '幻想粒子的显示方式',
    samples: '样本',
    probabilities: 'P(v|h)',
  },
);

export function originOfFantasy(settings: Settings): string {
  return settings.recognition === 1 ? layersText.guessed : particlesText.origins[settings.method](settings);
}
