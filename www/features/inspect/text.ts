// What the Inspect screen's views share.
import { defineText } from '../../ui/text/language.ts';

export const inspectText = defineText(
  {
    views: 'View',
    tabs: { 'slow-motion': 'Slow motion', path: 'Path', map: 'Map', dreams: 'Dreams', health: 'Health' },
    hints: {
      'slow-motion': 'The run’s real next update. Page Down and Page Up, or a clicker, step through it.',
      path: 'What the run’s next update does to the free energy, one phase at a time.',
      map: 'Where the fantasy particles go, and where they never go.',
      dreams: 'What the model makes by itself, counted beside the data.',
      health: 'Signs of trouble, and what to try.',
    },
    pick: (phase: string, selected: number) =>
      `The ${phase} particles; number ${selected} is selected. Arrow keys select another.`,
    visibleUnit: (index: number, isPixel: boolean) => `${isPixel ? 'pixel' : 'visible unit'} ${index}`,
    hiddenUnit: (index: number) => `hidden unit ${index}`,
    noFantasy: 'Press play: fantasy particles appear with the next update.',
  },
  {
    views: '视图',
    tabs: { 'slow-motion': '慢动作', path: '路径', map: '地图', dreams: '梦', health: '体检' },
    hints: {
      'slow-motion': '这就是本次训练真正的下一次更新。用 Page Down、Page Up 或翻页笔逐步查看。',
      path: '下一次更新如何改变自由能：两个相分开来看。',
      map: '幻想粒子去了哪里，又从不去哪里。',
      dreams: '模型自己生成的图像，与数据放在一起统计。',
      health: '出问题的迹象，以及可以怎么办。',
    },
    pick: (phase, selected) => `${phase}粒子，当前选中 ${selected} 号。可用方向键选择。`,
    visibleUnit: (index, isPixel) => `${isPixel ? '像素' : '可见单元'} ${index}`,
    hiddenUnit: (index) => `隐藏单元 ${index}`,
    noFantasy: '点击开始：下一次更新之后才有幻想粒子。',
  },
);
