import { defineText } from '../../ui/text/language.ts';

export const shareText = defineText(
  {
    share: 'Share',
    link: 'Link to this screen',
    addStep: 'Add this view as a step',
    untitled: 'My lesson',
    longLesson: 'This lesson is too long for a link. Under Edit, save it as a file or with the offline file.',
    replayTo: (update: string) => `Replay to update ${update}`,
    qrCode: 'The link as a QR code.',
    enlarge: 'Click to enlarge it for the room',
    shrink: 'Back',
    tooLong: 'This link is too long for a QR code. It still works when copied.',
    ownData: (name: string) =>
      `A link cannot carry your own data (${name}). Send the file from File → Save the run, which holds it.`,
    ownDataCompared: (name: string) =>
      `A link cannot carry your own data (${name}), so others would get the usual runs. Send the data’s own file instead, or each run’s from the File menu.`,
    trainModel:
      'This link does not carry the Train screen’s model, so others would play with an untrained one. Send the file from File → Save the run as well.',
    fromModel:
      'This run began from a model file, which a link cannot carry. It would replay from random weights, so send the file from File → Save the run.',
    fromDisk:
      'This page is a file on this computer. Others can put the link’s part from # on after their own copy’s address.',
    fromLoopback:
      'Only this computer can open this address. For a room, run rbm-lab --host 0.0.0.0 and open the network address that it prints.',
  },
  {
    share: '分享',
    link: '本页面的链接',
    addStep: '把此画面加为一步',
    untitled: '我的课程',
    longLesson: '这门课太长，放不进链接。请在“编辑”中把它保存为文件，或连同离线版保存。',
    replayTo: (update) => `重放到第 ${update} 次更新`,
    qrCode: '链接的二维码。',
    enlarge: '点击放大，给全场看',
    shrink: '返回',
    tooLong: '链接太长，无法生成二维码。复制后仍可使用。',
    ownData: (name) => `链接无法携带你自己的数据（${name}）。请发送“文件 → 保存训练存档”得到的文件，数据就在其中。`,
    ownDataCompared: (name) =>
      `链接无法携带你自己的数据（${name}），别人打开后只会看到默认的各组训练。请改为发送数据文件本身，或从“文件”菜单保存的各组存档。`,
    trainModel:
      '此链接不包含“训练”页面上的模型，别人打开后得到的是未经训练的模型。请同时发送“文件 → 保存训练存档”得到的文件。',
    fromModel: '这次训练从模型文件开始，链接无法携带它，只会从随机权重重放。请发送“文件 → 保存训练存档”得到的文件。',
    fromDisk: '本页是这台电脑上的文件。别人可以把链接中从 # 开始的部分接在自己那份文件的地址后面。',
    fromLoopback: '只有这台电脑能打开此地址。要给全场使用，请运行 rbm-lab --host 0.0.0.0，并打开它显示的网络地址。',
  },
);
