// Own data and models, which a link can only name.
import { defineText } from './language.ts';

export const attachmentsText = defineText(
  {
    lacking: 'This needs files that the page does not have',
    data: 'The data',
    model: 'The model',
    howToGive: 'Drop them here. Nothing is uploaded.',
    choose: 'Choose files…',
    leave: 'Start afresh',
    leftOut: (titles: string[]) =>
      `A link cannot carry your own files, so whoever opens it is asked for ${titles.join(', ')}. A lesson’s file does carry them, and so does File → Save the run.`,
    inLesson: (titles: string[]) => `Whoever gets the lesson’s file gets these too: ${titles.join(', ')}.`,
  },
  {
    lacking: '还缺少这些文件',
    data: '数据',
    model: '模型',
    howToGive: '请把文件拖到这里。文件不会上传。',
    choose: '选择文件……',
    leave: '重新开始',
    leftOut: (titles) =>
      `链接无法携带你自己的文件，打开链接的人需要提供 ${titles.join('、')}。课程文件和“文件 → 保存训练存档”则可以携带它们。`,
    inLesson: (titles) => `拿到课程文件的人也会得到：${titles.join('、')}。`,
  },
);
