// A kept run in a few words.
import type { RunRecord, SweepRecord } from '../../state/keeping/records.ts';
import { formatCount } from '../format.ts';
import { dataTitle } from './data-sets.ts';
import { defineText } from './language.ts';

const dataOf = ({ runs: [{ settings }] }: RunRecord): string => dataTitle(settings.data);
/** Each run's method as it was when the run was kept. */
const methodsOf = ({ runs }: RunRecord): string =>
  runs
    .map(({ settings, changes = [], at, named }) => {
      if (named?.earlier) return 'RBM';
      const last = changes.findLast((change) => change.update <= at && 'method' in change.settings);
      return String(last?.settings.method ?? settings.method).toUpperCase();
    })
    .join(' / ');
const sizesOf = ({ runs: [run] }: RunRecord): string =>
  [...(run.below ?? []), run].map(({ settings }) => settings.hidden).join(' → ');
const reached = ({ runs: [{ at, furthest }] }: RunRecord, words: (furthest: string) => string): string =>
  furthest > at ? words(formatCount(furthest)) : '';

export const recordText = defineText(
  {
    describe: (record: RunRecord) =>
      `${dataOf(record)}, ${methodsOf(record)}, ${sizesOf(record)} hidden, update ${formatCount(record.runs[0].at)}${reached(record, (furthest) => ` of ${furthest}`)}`,
    describeSweep: ({ link, trials }: SweepRecord) =>
      `Sweep of ${link.vary} on ${dataTitle(trials[0]?.settings.data ?? '')}, runs done: ${trials.length}`,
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
      `${dataOf(record)}，${methodsOf(record)}，${sizesOf(record)} 个隐藏单元，第 ${formatCount(record.runs[0].at)} 次更新${reached(record, (furthest) => `（共 ${furthest} 次）`)}`,
    describeSweep: ({ link, trials }) =>
      `${dataTitle(trials[0]?.settings.data ?? '')} 上对 ${link.vary} 的多种子实验，已完成 ${trials.length} 次训练`,
    saveRun: '保存训练存档',
    storage: {
      full: '此浏览器的存储空间已满，刷新后这次训练会丢失。可用“文件 → 保存训练存档”保留它。',
      failed: '此浏览器未能保存这次训练，刷新后最新的部分会丢失。可用“文件 → 保存训练存档”保留它。',
      blocked: '此浏览器禁止存储，刷新后这次训练会丢失。可用“文件 → 保存训练存档”保留它。',
    },
  },
);
