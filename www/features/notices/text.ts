import type { ModelReading } from '../../engine/import/module.ts';
import type { Notice } from '../../state/notices.ts';
import { dataTitle } from '../../ui/text/data-sets.ts';
import { defineText } from '../../ui/text/language.ts';

export const noticesText = defineText(
  {
    dismiss: 'Dismiss',
    recover: 'Recover',
    canRecover: (cause: string) => `${cause} Recover goes on from where you were.`,
    lastRun: (run: string) => `Your last run was kept: ${run}.`,
    resume: 'Resume',
    replacedRun: (run: string) => `The run before is kept under File: ${run}.`,
    goBack: 'Go back to it',
    measuringFirst: 'Measuring the charts’ last points. The download follows.',
    cutShort: 'This link was cut short, so it may not show what was sent. Copy all of it, or ask for it again.',
    openedModel: ({ name, visible, hidden, data }: Extract<Notice, { code: 'opened-model' }>) =>
      `Opened ${name}, a ${visible} × ${hidden} model. Training goes on from it, with ${dataTitle(data)}.`,
    whichReading: (name: string) => `${name} can be read in more than one way. Which is the model?`,
    reading: ({ visible, hidden, weights, visibleBias, hiddenBias, rowsAreHidden }: ModelReading) =>
      `${visible} visible units (${visibleBias}) and ${hidden} hidden (${hiddenBias}), with a row of ${weights} for each ${rowsAreHidden ? 'hidden' : 'visible'} unit`,
    faded: (update: string) => `The rate faded to zero at update ${update}, so these updates learn nothing.`,
    goOn: (rate: number) => `Go on at rate ${rate}`,
    lessonNotKept: 'This browser cannot keep the lesson. Save it as a file before you close the tab.',
    removed: 'Removed.',
    undo: 'Undo',
    framedDownload: (link: string) =>
      `If no file was saved, the page around this frame forbids it. Open rbm-lab in a tab of its own: ${link}`,
    working: (percent: number) => `Making the file: ${percent}%`,
    cancel: 'Cancel',
    greyReady: 'These are MNIST’s own files, so sampled pixels now work.',
    greyMissing: (names: string) => `This is from MNIST. Sampled pixels also need ${names}.`,
    useSampled: 'Use sampled pixels',
  },
  {
    dismiss: '关闭提示',
    recover: '恢复',
    canRecover: (cause) => `${cause}按“恢复”即可从刚才的位置继续。`,
    lastRun: (run) => `上次的训练已保存：${run}。`,
    resume: '继续',
    replacedRun: (run) => `之前的训练已保存在“文件”中：${run}。`,
    goBack: '回到那次训练',
    measuringFirst: '正在测量图表的最后几个点，随后开始下载。',
    cutShort: '这个链接被截断了，显示的内容可能与发送的不同。请完整复制链接，或请对方重新发送。',
    openedModel: ({ name, visible, hidden, data }) =>
      `已打开 ${name}（${visible} × ${hidden} 的模型）。将用“${dataTitle(data)}”接着训练它。`,
    whichReading: (name) => `${name} 可以有多种解读。哪一种是这个模型？`,
    reading: ({ visible, hidden, weights, visibleBias, hiddenBias, rowsAreHidden }) =>
      `${visible} 个可见单元（${visibleBias}）、${hidden} 个隐藏单元（${hiddenBias}），${weights} 的每一行对应一个${rowsAreHidden ? '隐藏' : '可见'}单元`,
    faded: (update) => `学习率在第 ${update} 次更新时已降为零，之后的更新学不到任何东西。`,
    goOn: (rate) => `以学习率 ${rate} 继续`,
    lessonNotKept: '此浏览器无法保存课程。关闭标签页之前，请把它保存为文件。',
    removed: '已删除。',
    undo: '撤销',
    framedDownload: (link) => `如果没有保存任何文件，说明外层页面禁止下载。请在单独的标签页中打开 rbm-lab：${link}`,
    working: (percent) => `正在生成文件：${percent}%`,
    cancel: '取消',
    greyReady: '这些正是 MNIST 的原始文件，现在可以使用像素采样了。',
    greyMissing: (names) => `这是 MNIST 的文件。像素采样还需要 ${names}。`,
    useSampled: '使用像素采样',
  },
);
