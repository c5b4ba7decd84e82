// A kept run in a few words.
import { furthestOf, type RunRecord } from '../../state/keeping/record.ts';
import { formatCount } from '../format.ts';
import { dataTitle } from './data-sets.ts';
import { defineText } from './language.ts';

const methodsOf = ({ method, plans = [] }: RunRecord): string =>
  (plans.length > 1 ? plans.map(({ settings }) => settings.method).join(' / ') : method).toUpperCase();
const sizesOf = ({ hidden, plans }: RunRecord): string =>
  [...(plans?.[0]?.below ?? []).map(({ settings }) => settings.hidden), hidden].join(' → ');
const reached = (record: RunRecord, words: (furthest: string) => string): string =>
  furthestOf(record) > record.updates ? words(formatCount(furthestOf(record))) : '';

export const recordText = defineText(
  {
    describe: (record: RunRecord) =>
      `${dataTitle(record.data)}, ${methodsOf(record)}, ${sizesOf(record)} hidden, update ${formatCount(record.updates)}${reached(record, (furthest) => ` of ${furthest}`)}`,
    saveRun: 'Save the run',
    storage: {
      full: 'This browser’s storage is full, so a reload would lose the run. File → Save the run keeps it.',
      failed:
        'This browser could not keep the run, so a reload would lose its latest part. File → Save the run keeps it.',
      blocked: 'This browser blocks storage, so a reload would lose the run. File → Save the run keeps it.',
    },
  },
  {
    describe: (record) =>
      `${dataTitle(record.data)}，${methodsOf(record)}，${sizesOf(record)} 个隐藏单元，第 ${formatCount(record.updates)} 次更新${reached(record, (furthest) => `（共 ${furthest} 次）`)}`,
    saveRun: '保存训练存档',
    storage: {
      full: '此浏览器的存储空间已满，刷新后这次训练会丢失。可用“文件 → 保存训练存档”保留它。',
      failed: '此浏览器未能保存这次训练，刷新后最新的部分会丢失。可用“文件 → 保存训练存档”保留它。',
      blocked: '此浏览器禁止存储，刷新后这次训练会丢失。可用“文件 → 保存训练存档”保留它。',
    },
  },
);
