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
    fromDisk: '本页是这台电脑上的文件。别人可以把链接中从 # 开始的部分接在自己那份文件的地址后面。',
    fromLoopback: '只有这台电脑能打开此地址。要给全场使用，请运行 rbm-lab --host 0.0.0.0，并打开它显示的网络地址。',
  },
);
