import { defineText } from '../text/language.ts';

export const glossaryText = defineText(
  {
    title: 'Glossary',
    hint: 'Wherever you meet one of these words or symbols, tap it to see its meaning.',
    search: 'Find a term',
    none: 'No term has that in it.',
    close: 'Close',
    groups: { model: 'The model', learning: 'Learning', measuring: 'Measuring', notation: 'Notation' },
  },
  {
    title: '术语表',
    hint: '无论在哪里遇到这些词或符号，点一下就能看到它的含义。',
    search: '查找术语',
    none: '没有包含这些字的术语。',
    close: '关闭',
    groups: { model: '模型', learning: '学习', measuring: '度量', notation: '记号' },
  },
);
