import type { Settings } from '#engine';
import { defineText } from './language.ts';

/** The fixed words among a setting's values. A setting that takes any text has none. */
type WordsOf<Value> = string extends Value ? never : Extract<Value, string>;

interface SettingsText {
  names: Record<keyof Settings, string>;
  /** Words for the options of every setting that is a choice. */
  options: Record<{ [Name in keyof Settings]: WordsOf<Settings[Name]> }[keyof Settings], string>;
  groups: Record<'data' | 'sampling' | 'update' | 'start', string>;
  more: string;
  restarts: string;
  startAgain: (settings: string[]) => string;
  newSeed: string;
  on: string;
  off: string;
}

export const settingsText = defineText<SettingsText>(
  {
    names: {
      data: 'Data',
      binarize: 'Pixels',
      digits: 'Digits',
      rows: 'Set size',
      hidden: 'Hidden units',
      labelUnits: 'Label units',
      recognition: 'Recognition share',
      method: 'Method',
      k: 'Steps k',
      batch: 'Batch',
      chains: 'Chains (PCD, PT, MCMC)',
      rate: 'Rate',
      rateDecay: 'Rate decay',
      momentum: 'Momentum',
      weightDecay: 'Weight decay',
      centring: 'Centring',
      precision: 'Arithmetic',
      initialSpread: 'First weights ±',
      initialBias: 'First hidden bias',
      seed: 'Seed',
      sampler: 'Gibbs step',
      burnIn: 'MCMC burn-in',
      layout: 'MCMC chains',
      temperatures: 'PT temperatures',
      fadeFrom: 'Fade rate from update',
      fadeTo: 'To zero at (0: never)',
    },
    options: {
      cd: 'CD',
      pcd: 'PCD',
      pt: 'PT',
      mcmc: 'MCMC',
      exact: 'exact',
      pl: 'PL',
      rm: 'RM',
      mpf: 'MPF',
      nce: 'NCE',
      float32: 'float32',
      int16: 'int16, faster',
      block: 'whole layers',
      'single-unit': 'single units',
      parallel: 'parallel',
      serial: 'one, serial',
      threshold: 'thresholded',
      sample: 'sampled',
      all: 'all',
    },
    groups: { data: 'Data', sampling: 'Negative phase', update: 'Update rule', start: 'Start' },
    more: 'More settings',
    restarts:
      'Changing the data, the hidden or label units, the first weights or the seed starts a new run. The rest change at once.',
    startAgain: (settings) => `Start again with ${settings.join(', ')}`,
    newSeed: 'New random seed',
    on: 'on',
    off: 'off',
  },
  {
    names: {
      data: '数据',
      binarize: '像素',
      digits: '数字',
      rows: '数据量',
      hidden: '隐藏单元',
      labelUnits: '标签单元',
      recognition: '识别所占比例',
      method: '方法',
      k: '步数 k',
      batch: '批量',
      chains: '链数（PCD、PT、MCMC）',
      rate: '学习率',
      rateDecay: '学习率衰减',
      momentum: '动量',
      weightDecay: '权重衰减',
      centring: '中心化',
      precision: '运算精度',
      initialSpread: '初始权重 ±',
      initialBias: '初始隐藏偏置',
      seed: '种子',
      sampler: '吉布斯步',
      burnIn: 'MCMC 预热步数',
      layout: 'MCMC 链的安排',
      temperatures: 'PT 温度数',
      fadeFrom: '学习率渐降起点',
      fadeTo: '降为零于（0：不降）',
    },
    options: {
      cd: 'CD',
      pcd: 'PCD',
      pt: 'PT',
      mcmc: 'MCMC',
      exact: '精确',
      pl: 'PL',
      rm: 'RM',
      mpf: 'MPF',
      nce: 'NCE',
      float32: 'float32',
      int16: 'int16，更快',
      block: '整层更新',
      'single-unit': '逐单元更新',
      parallel: '多条并行',
      serial: '单条串行',
      threshold: '阈值二值化',
      sample: '采样二值化',
      all: '全部',
    },
    groups: { data: '数据', sampling: '负相', update: '更新规则', start: '起点' },
    more: '更多设置',
    restarts: '更改数据、隐藏单元、标签单元、初始权重或种子会重新开始训练，其余设置立即生效。',
    startAgain: (settings) => `重新开始：${settings.join('，')}`,
    newSeed: '换一个随机种子',
    on: '开',
    off: '关',
  },
);

/** A setting and its value in words, such as "Rate 0.05". */
export function describeSetting(name: string, value: unknown): string {
  const words: Record<string, string | undefined> = {
    ...settingsText.options,
    true: settingsText.on,
    false: settingsText.off,
  };
  const word = words[String(value)] ?? String(value);
  if (name === 'method') return word;
  return name === 'k' ? `k = ${word}` : `${settingsText.names[name as keyof Settings]} ${word}`;
}

export function describeSettings(settings: object): string {
  return Object.entries(settings)
    .map(([name, value]) => describeSetting(name, value))
    .join(', ');
}
