import type { Label } from '../../app/storage.ts';
import { dataTitle } from '../../ui/settings/data-picker.tsx';
import { formatCount } from '../../ui/format.ts';
import { defineText } from '../../ui/text/language.ts';

const time = (language: string, at: number): string =>
  new Date(at).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' });

export const keepText = defineText(
  {
    file: 'File',
    items: {
      open: ['Open a model or a run…', 'A safetensors file, from here or from Python'],
      run: ['Save the run', 'Everything, to go on from exactly here'],
      model: ['Save the model', 'Only the weights and biases'],
      curves: ['Export the curves', 'Every measured point, as CSV'],
      offline: ['Download for offline use', 'All of rbm-lab in one file that needs no network'],
    },
    trainRun: 'The run on the Train screen',
    openedModel: (name: string, visible: number, hidden: number, data: string) =>
      `Opened ${name}, a ${visible} × ${hidden} model. Training goes on from it, with ${dataTitle(data)}.`,
    greyReady: 'These are MNIST’s own files, so sampled pixels now work.',
    greyMissing: (names: string) => `This is from MNIST. Sampled pixels also need ${names}.`,
    useSampled: 'Use sampled pixels',

    kept: 'Earlier runs in this browser',
    keptAt: (update: string) => `This browser has kept the run as of update ${update}.`,
    describe: ({ data, method, hidden, updates }: Label) =>
      `${dataTitle(data)}, ${method.toUpperCase()}, ${hidden} hidden, update ${formatCount(updates)}`,
    when: (at: number) => time('en-GB', at),
    offer: (run: string) => `Your last run was kept: ${run}.`,
    resume: 'Resume',
    forget: (run: string) => `Forget: ${run}`,
    gone: 'That run is no longer in this browser.',
    storage: {
      full: 'This browser’s storage is full, so a reload would lose the run. File → Save the run keeps it.',
      failed:
        'This browser could not keep the run, so a reload would lose its latest part. File → Save the run keeps it.',
      blocked: 'This browser blocks storage, so a reload would lose the run. File → Save the run keeps it.',
    },

    share: 'Share',
    link: 'Link to this screen',
    copy: 'Copy',
    copied: 'Copied',
    replayTo: (update: string) => `Replay to update ${update}`,
    qrCode: 'The link as a QR code.',
    enlarge: 'Click to enlarge it for the room',
    shrink: 'Back',
    cutShort: 'This link was cut short, so it may not show what was sent. Copy all of it, or ask for it again.',
    tooLong: 'This link is too long for a QR code. It still works when copied.',
    ownData: (name: string) =>
      `A link cannot carry your own data (${name}). Send the file from File → Save the run, which holds it.`,
    fromModel:
      'This run began from a model file, which a link cannot carry. It would replay from random weights, so send the file from File → Save the run.',
    fromDisk:
      'This link points at a file on this computer. Others can put the part from # on after their own copy’s address.',
    fromLoopback:
      'Only this computer can open this address. For a room, run rbm-lab --host 0.0.0.0 and open the network address that it prints.',

    picture: (panel: string) => `Save as a picture: ${panel}`,
    picturing: 'Making the picture…',
  },
  {
    file: '文件',
    items: {
      open: ['打开模型或训练存档……', 'safetensors 文件，来自本页或 Python'],
      run: ['保存训练存档', '保存一切，可从此处原样继续'],
      model: ['保存模型', '只含权重和偏置'],
      curves: ['导出曲线', '所有测量点，CSV 格式'],
      offline: ['下载离线版', '整个 rbm-lab 装在一个文件里，无需网络'],
    },
    trainRun: '“训练”页面上的这次训练',
    openedModel: (name, visible, hidden, data) =>
      `已打开 ${name}（${visible} × ${hidden} 的模型）。将用“${dataTitle(data)}”接着训练它。`,
    greyReady: '这些正是 MNIST 的原始文件，现在可以使用像素采样了。',
    greyMissing: (names) => `这是 MNIST 的文件。像素采样还需要 ${names}。`,
    useSampled: '使用像素采样',

    kept: '此浏览器中以前的训练',
    keptAt: (update) => `此浏览器已保存到第 ${update} 次更新。`,
    describe: ({ data, method, hidden, updates }) =>
      `${dataTitle(data)}，${method.toUpperCase()}，${hidden} 个隐藏单元，第 ${formatCount(updates)} 次更新`,
    when: (at) => time('zh-CN', at),
    offer: (run) => `上次的训练已保存：${run}。`,
    resume: '继续',
    forget: (run) => `删除：${run}`,
    gone: '此浏览器中已经没有那次训练了。',
    storage: {
      full: '此浏览器的存储空间已满，刷新后这次训练会丢失。可用“文件 → 保存训练存档”保留它。',
      failed: '此浏览器未能保存这次训练，刷新后最新的部分会丢失。可用“文件 → 保存训练存档”保留它。',
      blocked: '此浏览器禁止存储，刷新后这次训练会丢失。可用“文件 → 保存训练存档”保留它。',
    },

    share: '分享',
    link: '本页面的链接',
    copy: '复制',
    copied: '已复制',
    replayTo: (update) => `重放到第 ${update} 次更新`,
    qrCode: '链接的二维码。',
    enlarge: '点击放大，给全场看',
    shrink: '返回',
    cutShort: '这个链接被截断了，显示的内容可能与发送的不同。请完整复制链接，或请对方重新发送。',
    tooLong: '链接太长，无法生成二维码。复制后仍可使用。',
    ownData: (name) => `链接无法携带你自己的数据（${name}）。请发送“文件 → 保存训练存档”得到的文件，数据就在其中。`,
    fromModel: '这次训练从模型文件开始，链接无法携带它，只会从随机权重重放。请发送“文件 → 保存训练存档”得到的文件。',
    fromDisk: '此链接指向这台电脑上的文件。别人可以把从 # 开始的部分接在自己那份文件的地址后面。',
    fromLoopback: '只有这台电脑能打开此地址。要给全场使用，请运行 rbm-lab --host 0.0.0.0，并打开它显示的网络地址。',

    picture: (panel) => `保存为图片：${panel}`,
    picturing: '正在生成图片……',
  },
);
