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

/** The three methods whose fantasies are one-unit neighbours mostly share their words. */
export const ofFlips = <Words>(words: Words): Record<'pl' | 'rm' | 'mpf', Words> => ({
  pl: words,
  rm: words,
  mpf: words,
});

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
      ...ofFlips((): string => 'every one-pixel flip, by its weight'),
      nce: () => 'noise, by its weight',
    },
    ofNextUpdate: (origin: string) => `Next update: ${origin}`,
    keys: {
      flips: 'Grey is the data. The bluer a pixel, the harder its flip is pushed down.',
      noise: 'The noise fades from blue to grey as the model learns to tell it from data.',
    },
    guess: 'Its guess of log Z',
    logZAt: (update: string) => `log Z at update ${update}`,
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
      ...ofFlips(() => '所有单像素翻转，各有权重'),
      nce: () => '噪声，各有权重',
    },
    ofNextUpdate: (origin) => `下一次更新：${origin}`,
    keys: {
      flips: '灰色是数据。像素越蓝，翻转它得到的图像就被压得越狠。',
      noise: '模型越能把噪声与数据分开，噪声就越从蓝色褪成灰色。',
    },
    guess: '它猜的 log Z',
    logZAt: (update) => `第 ${update} 次更新时的 log Z`,
    noneYet: '第一次更新之后，这里会出现幻想粒子。',
    show: '幻想粒子的显示方式',
    samples: '样本',
    probabilities: 'P(v|h)',
  },
);

export function originOfFantasy(settings: Settings): string {
  return settings.recognition === 1 ? layersText.guessed : particlesText.origins[settings.method](settings);
}
