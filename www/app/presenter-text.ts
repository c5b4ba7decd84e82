import { defineText } from '../ui/text/language.ts';

export const presenterText = defineText(
  {
    mode: 'Presenter mode',
    keysTitle: 'Keys in presenter mode',
    keys: [
      ['Page Down, Page Up', 'Next or previous panel, stage or lesson step'],
      ['1 to 9, 0', 'One panel alone; all of them'],
      ['Space, B', 'Play or pause'],
      ['S, R', 'One update; reset'],
      ['Esc', 'Back'],
    ],
  },
  {
    mode: '演示模式',
    keysTitle: '演示模式的按键',
    keys: [
      ['Page Down、Page Up', '下一个或上一个面板、阶段或课程步骤'],
      ['1 到 9、0', '只看一个面板；看全部面板'],
      ['空格、B', '开始或暂停'],
      ['S、R', '更新一次；重置'],
      ['Esc', '返回'],
    ],
  },
);
