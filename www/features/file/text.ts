import { defineText } from '../../ui/text/language.ts';

const time = (language: string, at: number): string =>
  new Date(at).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' });

export const fileText = defineText(
  {
    file: 'File',
    items: {
      open: ['Open a model, a run or a lesson…', 'From here, or from Python or MATLAB'],
      run: ['Save the run', 'Everything, to go on from exactly here'],
      model: ['Save the model', 'Only the weights and biases'],
      curves: ['Export the curves', 'Every measured point, as CSV'],
      outputs: ['Use the model…', 'Features, scores and samples'],
      offline: ['Download for offline use', 'All of rbm-lab in one file that needs no network'],
    },
    outputs: {
      'features.csv': ['Features, as CSV', 'P(h|v) of each training row, and its label'],
      'features.npy': ['Features, for NumPy', 'The same without labels, and much smaller'],
      'scores.csv': ['Scores, as CSV', 'Each training row’s free energy, error and predicted class'],
      'samples.png': ['Samples, as a picture', '100 dreams from noise'],
    },
    trainRun: 'The run on the Train screen',
    lessonRun: 'This lesson’s run',
    saveCompared: (number: number) => `Save run ${number} of the comparison`,
    kept: 'Earlier runs in this browser',
    showAll: (count: number) => `Show all ${count}`,
    keptAt: (update: string) => `This browser has kept the run as of update ${update}.`,
    when: (at: number) => time('en-GB', at),
    seed: (seed: number) => `seed ${seed}`,
    origins: { replay: 'replayed from a link', lesson: 'in a lesson', compare: 'on Compare' },
    forget: (run: string) => `Forget: ${run}`,
  },
  {
    file: '文件',
    items: {
      open: ['打开模型、训练存档或课程……', '来自本页、Python 或 MATLAB'],
      run: ['保存训练存档', '保存一切，可从此处原样继续'],
      model: ['保存模型', '只含权重和偏置'],
      curves: ['导出曲线', '所有测量点，CSV 格式'],
      outputs: ['使用模型……', '特征、评分和样本'],
      offline: ['下载离线版', '整个 rbm-lab 装在一个文件里，无需网络'],
    },
    outputs: {
      'features.csv': ['特征（CSV）', '每行训练数据的 P(h|v) 及其标签'],
      'features.npy': ['特征（NumPy）', '不含标签，文件小得多'],
      'scores.csv': ['评分（CSV）', '每行训练数据的自由能、误差和预测类别'],
      'samples.png': ['样本（图片）', '从噪声出发的 100 个梦'],
    },
    trainRun: '“训练”页面上的这次训练',
    lessonRun: '本课的这次训练',
    saveCompared: (number) => `保存对比中的第 ${number} 组训练`,
    kept: '此浏览器中以前的训练',
    showAll: (count) => `显示全部 ${count} 个`,
    keptAt: (update) => `此浏览器已保存到第 ${update} 次更新。`,
    when: (at) => time('zh-CN', at),
    seed: (seed) => `种子 ${seed}`,
    origins: { replay: '由链接重放', lesson: '来自课程', compare: '来自“对比”' },
    forget: (run) => `删除：${run}`,
  },
);
