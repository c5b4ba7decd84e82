// The `reason` of a problem is English, from the engine, a library or the browser. The usual ones have Chinese here.

/** The first that matches is used. */
const REASONS: [RegExp, string][] = [
  [/^the header is cut short$/, '文件头被截断'],
  [/probably cut short/, '长度不对，很可能被截断了，请重新保存或复制'],
  [/^it has no tensor called (.+)$/, '缺少名为 $1 的张量'],
  [/^(\S+) is (\w+), not (\w+)$/, '$1 的类型是 $2，而不是 $3'],
  [/^(\S+) holds (\S+)$/, '$1 中含有 $2'],
  [/^(\S+) must have (\d+) dimensions$/, '$1 必须有 $2 个维度'],
  [/^(\S+) is (\[.+?\]), but the biases need .* = (\[.+\])$/, '$1 的形状是 $2，而偏置要求 [隐藏, 可见] = $3'],
  [/^the size of (\S+) does not fit the weights$/, '$1 的大小与权重不符'],
  [/^(\S+) is not a count$/, '$1 不是计数'],
  [/^a change of settings has no update number$/, '有一处设置变更缺少更新序号'],
  [/^invalid (UTF-8|JSON) in header|^header too large/, '文件头无法读取'],
  [/^it does not start /, '文件开头不对'],
  [/^its length differs from what its header promises$/, '长度与文件头所写的不符'],
  [/^it has (\d+) pictures and (\d+) labels$/, '有 $1 张图片，却有 $2 个标签'],
  [/^it changed while it was being read$/, '文件在读取过程中被改动'],
  [/^its colours are neither grey nor RGB$/, '颜色既不是灰度也不是 RGB'],
  [/^the header is not that of a plain array$/, '文件头描述的不是普通数组'],
  [/unexpected end|failed to fill whole buffer|incomplete deflate/i, '文件提前结束'],
  [/corrupt deflate|checksum/i, '压缩数据已损坏'],
  [/^the file arrived damaged$/, '收到的文件已损坏'],
  [/^the offline file lacks it$/, '离线文件中没有它'],
  [/^Failed to fetch|^NetworkError|^Load failed/, '网络请求失败'],
  [/^it could not start$/, '无法启动'],
];

/** Any other reason stays as it is, which is better than hiding it. */
export function reasonInChinese(reason: string): string {
  for (const [english, chinese] of REASONS) {
    const found = english.exec(reason);
    if (found) return found[0].replace(english, chinese);
  }
  return reason;
}
