import { defineText } from './language.ts';

/** The built-in sets that the page offers, by their names in links and flags. */
export const dataSetText = defineText<{ names: Record<string, string> }>(
  {
    names: {
      mnist: 'MNIST digits',
      'bars-and-stripes-3': 'Bars and stripes 3×3',
      'bars-and-stripes-4': 'Bars and stripes 4×4',
      'shifter-8': 'Shifter, 8 bits',
    },
  },
  {
    names: {
      mnist: 'MNIST 手写数字',
      'bars-and-stripes-3': '横竖条纹 3×3',
      'bars-and-stripes-4': '横竖条纹 4×4',
      'shifter-8': '8 位移位器',
    },
  },
);
