import { defineText } from './language.ts';

export const controlsText = defineText(
  {
    region: 'Training controls',
    play: 'Play',
    pause: 'Pause',
    step: 'One update',
    reset: 'Reset',
    pace: 'Pace',
    auto: 'slow, then fast',
    max: 'full speed',
    perSecond: (updates: string) => `${updates} per second`,
    updates: 'Updates',
    epoch: (epoch: string) => `epoch ${epoch}`,
    rewind: 'Rewind to update',
    replaying: 'replaying…',
  },
  {
    region: '训练控制',
    play: '开始',
    pause: '暂停',
    step: '更新一次',
    reset: '重置',
    pace: '速度',
    auto: '先慢后快',
    max: '全速',
    perSecond: (updates) => `每秒 ${updates} 次`,
    updates: '更新次数',
    epoch: (epoch) => `第 ${epoch} 轮`,
    rewind: '回退到某次更新',
    replaying: '正在重放……',
  },
);
