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
    labelUnitsOff: 'Label units are now off: they need 2 to 256 classes, which this data does not have.',
    whichReading: (name: string) => `${name} can be read in more than one way. Which is the model?`,
    reading: ({ visible, hidden, weights, visibleBias, hiddenBias, rowsAreHidden, areSpins }: ModelReading) =>
      `${visible} visible units (${visibleBias}) and ${hidden} hidden (${hiddenBias}), with a row of ${weights} for each ${rowsAreHidden ? 'hidden' : 'visible'} unit${areSpins ? ', as units of ±1' : ''}`,
    faded: (update: string) => `The rate faded to zero at update ${update}, so these updates learn nothing.`,
    goOn: (rate: number) => `Go on at rate ${rate}`,
    lessonNotKept: 'This browser cannot keep the lesson. Save it as a file before you close the tab.',
    removed: (count: number) => (count === 1 ? 'Removed.' : `${count} removed. Undo brings back the last.`),
    twoTabs: {
      run: 'Another tab has gone on with this run too. Both are kept under File.',
      sweep: 'Another tab has gone on with this sweep too. Both are kept under File.',
      lesson:
        'Another tab has changed this lesson too. Both are kept under Lessons, and this tab goes on with its own.',
    },
    sweepNotKept:
      'This browser’s storage is full or blocked, so these results last only until the tab closes. Export saves them.',
    checkpointsLeftOut: (names: string) => `Left out, since no number says where they belong: ${names}`,
    notKept: 'This browser’s storage is full or blocked, so what has come back may last only until the tab closes.',
    modelLeft: (name: string) => `This new run starts from random weights, not from ${name}.`,
    backToModel: 'Go back to the model',
    backingUp: 'Making the backup…',
    backupLacksData: (count: number) =>
      `The backup lacks the own data of ${count === 1 ? 'one run or lesson' : `${count} runs or lessons`}, as this browser does. Keep those data files too.`,
    restoring: 'Restoring the backup…',
    restored: (added: number, known: number) =>
      `Runs and lessons restored: ${added}.${known > 0 ? ` Here already: ${known}.` : ''}`,
    undo: 'Undo',
    sandboxed: 'If no file was saved, this site forbids it. Right-click the file, and try “Save link as”: ',
    inOwnTab: (link: string) => `Or open rbm-lab in a tab of its own: ${link}`,
    fromDisk: 'Opened from your own disk, rbm-lab.html saves as usual.',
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
    labelUnitsOff: '标签单元已关闭：它需要 2 到 256 个类别，而这些数据不符合。',
    whichReading: (name) => `${name} 可以有多种解读。哪一种是这个模型？`,
    reading: ({ visible, hidden, weights, visibleBias, hiddenBias, rowsAreHidden, areSpins }) =>
      `${visible} 个可见单元（${visibleBias}）、${hidden} 个隐藏单元（${hiddenBias}），${weights} 的每一行对应一个${rowsAreHidden ? '隐藏' : '可见'}单元${areSpins ? '，单元取值为 ±1' : ''}`,
    faded: (update) => `学习率在第 ${update} 次更新时已降为零，之后的更新学不到任何东西。`,
    goOn: (rate) => `以学习率 ${rate} 继续`,
    lessonNotKept: '此浏览器无法保存课程。关闭标签页之前，请把它保存为文件。',
    removed: (count) => (count === 1 ? '已删除。' : `已删除 ${count} 项。“撤销”会找回最后一项。`),
    twoTabs: {
      run: '另一个标签页也继续了这次训练。两份都已保存在“文件”中。',
      sweep: '另一个标签页也继续了这次多种子实验。两份都已保存在“文件”中。',
      lesson: '另一个标签页也修改了这节课。两份都已保存在“课程”中，本标签页继续编辑自己的那份。',
    },
    sweepNotKept: '此浏览器的存储空间已满或被禁用，这些结果只保留到标签页关闭为止。可用“导出”保存它们。',
    checkpointsLeftOut: (names) => `这些文件名里没有表明顺序的数字，已略去：${names}`,
    notKept: '此浏览器的存储空间已满或被禁用，找回的内容可能只保留到标签页关闭为止。',
    modelLeft: (name) => `这次新的训练从随机权重开始，而不是从 ${name} 开始。`,
    backToModel: '回到那个模型',
    backingUp: '正在生成备份……',
    backupLacksData: (count) =>
      `有 ${count} 项训练或课程的自有数据不在此浏览器中，因此也不在备份里。请同时保留那些数据文件。`,
    restoring: '正在恢复备份……',
    restored: (added, known) => `已恢复 ${added} 项训练和课程。${known > 0 ? `另有 ${known} 项原本就在。` : ''}`,
    undo: '撤销',
    sandboxed: '如果没有保存任何文件，说明此网站禁止下载。请右键点击这个文件，试试“链接另存为”：',
    inOwnTab: (link) => `也可以在单独的标签页中打开 rbm-lab：${link}`,
    fromDisk: '从自己的磁盘打开 rbm-lab.html，就能照常保存。',
    working: (percent) => `正在生成文件：${percent}%`,
    cancel: '取消',
    greyReady: '这些正是 MNIST 的原始文件，现在可以使用像素采样了。',
    greyMissing: (names) => `这是 MNIST 的文件。像素采样还需要 ${names}。`,
    useSampled: '使用像素采样',
  },
);
