import type { LessonProblem, Slip } from '../../../state/lessons/slips.ts';
import type { Wordings } from '../errors.ts';

function inChinese(slip: Slip): string {
  switch (slip.kind) {
    case 'syntax':
      return `从第 ${slip.line} 行第 ${slip.column} 列起不是有效的 JSON。请检查是否漏了逗号或引号，或 \\ 没有写成 \\\\`;
    case 'too-nested':
      return `第 ${slip.line} 行第 ${slip.column} 列的括号嵌套过深`;
    case 'not-a-lesson':
      return '这不是课程文件，课程文件以 "rbm_lab_lesson": 1 开头';
    case 'newer':
      return '它由更新版本的 rbm-lab 生成，请先升级';
    case 'bad-link':
      return '它的链接被截断或改动过';
    case 'damaged':
      return '它的文件被截断或改动过，请重新复制或下载';
    case 'too-much-attached':
      return `它最多可附带 ${slip.most} 份数据和模型，合计 ${slip.megabytes} MB`;
    case 'missing':
      return '此项不能缺少';
    case 'not-text':
      return '此项应是文字';
    case 'not-list':
      return '此项应是写在 [ ] 中的列表';
    case 'not-object':
      return '此项应是写在 { } 中的一组字段';
    case 'bad-answer':
      return '此项应是某个选项的序号，从 0 数起';
    case 'too-large':
      return `它超过了 ${slip.most / 1000} kB`;
    case 'too-long':
      return `它超过了 ${slip.most} 个字符`;
    case 'too-many-symbols':
      return `其中的文字和公式合计超过 ${slip.most} 个符号`;
    case 'formula-too-large':
      return `公式 $${slip.formula}$ 展开后符号过多，或嵌套过深`;
    case 'unknown-parameter':
      return `该页面没有名为“${slip.name}”的设置`;
    case 'bad-value':
      return '其中有该页面不接受的值';
    case 'bad-count':
      return `数量应在 1 到 ${slip.most} 之间`;
    case 'unknown-field':
      return `没有名为“${slip.name}”的字段`;
    case 'unknown-screen':
      return `没有名为“${slip.name}”的页面`;
    case 'unknown-part':
      return `该页面没有“${slip.name}”`;
    case 'bad-formula':
      return `无法解析公式 $${slip.formula}$（${slip.reason}）`;
  }
}

export default {
  'bad-lesson': ({ slip, step, field }) =>
    `课程${step ? `第 ${step} 步` : ''}${field ? `的“${field}”` : ''}有误：${inChinese(slip)}。`,
} satisfies Wordings<LessonProblem>;
