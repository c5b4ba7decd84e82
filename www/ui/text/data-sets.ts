import { drawingSize } from '../../engine/import/drawing.ts';
import { isOwnData, titleOf } from '../../engine/link/attachment-names.ts';
import { magnetOf } from '../../engine/magnets.ts';
import { defineText } from './language.ts';

export const dataSetText = defineText(
  {
    open: 'Use your own data',
    dropAnywhere: 'Drop to read this data',
    drawn: (patterns: number, width: number, height: number) => `Drawn: ${patterns} of ${width}×${height}`,
    magnet: {
      name: 'Ising magnet',
      temperature: 'Temperature',
      side: 'Size',
      critical: 'Below the critical 2.27, most spins line up.',
    },
    /** The built-in sets that the page offers, by their names in links and flags. */
    names: {
      mnist: 'MNIST digits',
      'bars-and-stripes-3': 'Bars and stripes 3×3',
      'bars-and-stripes-4': 'Bars and stripes 4×4',
      'shifter-8': 'Shifter, 8 bits',
      xor: 'XOR',
      'parity-5': 'Parity, 5 bits',
    },
  },
  {
    open: '使用自己的数据',
    dropAnywhere: '松开即可读取这些数据',
    drawn: (patterns, width, height) => `手绘：${patterns} 个 ${width}×${height}`,
    magnet: {
      name: '伊辛磁体',
      temperature: '温度',
      side: '大小',
      critical: '低于临界温度 2.27 时，大多数自旋会排成同一方向。',
    },
    names: {
      mnist: 'MNIST 手写数字',
      'bars-and-stripes-3': '横竖条纹 3×3',
      'bars-and-stripes-4': '横竖条纹 4×4',
      'shifter-8': '8 位移位器',
      xor: '异或',
      'parity-5': '5 位奇偶校验',
    },
  },
);

/** What the page calls the set of that name. */
export function dataTitle(name: string): string {
  const titles: Record<string, string | undefined> = dataSetText.names;
  const drawn = drawingSize(name);
  if (drawn) return dataSetText.drawn(drawn.count, drawn.width, drawn.height);
  const magnet = magnetOf(name);
  if (magnet) return `${dataSetText.magnet.name} ${magnet.side}×${magnet.side}, T = ${magnet.temperature}`;
  return isOwnData(name) ? titleOf(name) : (titles[name] ?? name);
}
