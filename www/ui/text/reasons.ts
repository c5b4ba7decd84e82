// Why a file could not be read. The engine gives each reason a code, as the `detail` of its problem.
import type { Damage } from '#engine';
import type { ReadFailure } from '../../engine/import/module.ts';
import type { Wordings } from './errors.ts';

const DAMAGE: Wordings<Damage> = {
  'not-idx': () => '文件开头不对',
  'not-packed': () => '文件开头不对',
  'wrong-length': () => '长度与文件头所写的不符',
  'label-count': ({ pictures, labels }) => `有 ${pictures} 张图片，却有 ${labels} 个标签`,
  'cut-short': () => '长度不对，很可能被截断了，请重新保存或复制',
  'unreadable-header': () => '文件头无法读取',
  'bad-layout': ({ message }) => `张量的布局有误：${message}`,
  'missing-tensor': ({ tensor }) => `缺少名为 ${tensor} 的张量`,
  'wrong-type': ({ tensor, found, expected }) => `${tensor} 的类型是 ${found}，而不是 ${expected}`,
  'wrong-rank': ({ tensor, rank }) => `${tensor} 必须有 ${rank} 个维度`,
  'bad-number': ({ tensor, value }) => `${tensor} 中含有 ${value}`,
  'bias-mismatch': ({ tensor, found, needed }) =>
    `${tensor} 的形状是 [${found.join(', ')}]，而偏置要求 [隐藏, 可见] = [${needed.join(', ')}]`,
  'wrong-size': ({ tensor }) => `${tensor} 的大小与权重不符`,
  'not-a-count': ({ key }) => `${key} 不是计数`,
  'unnumbered-change': () => '有一处设置变更缺少更新序号',
};

const READ_FAILURES: Wordings<ReadFailure> = {
  'header-cut-short': () => '文件头被截断',
  'not-plain-array': () => '文件头描述的不是普通数组',
  'bad-variable': () => '其中一个变量被截断或格式有误',
  'changed-while-read': () => '文件在读取过程中被改动',
  'ends-early': () => '文件提前结束',
  'bad-compression': () => '压缩数据已损坏',
  'bad-archive': ({ message }) => `压缩包无法读取：${message}`,
  'bad-picture': ({ message }) => `图片无法解码：${message}`,
  'bad-array-header': ({ message }) => `文件头无法读取：${message}`,
  'read-failed': ({ message }) => message,
};

export const damageInChinese = (damage: Damage): string => DAMAGE[damage.code](damage as never);
export const readFailureInChinese = (failure: ReadFailure): string => READ_FAILURES[failure.code](failure as never);
