import { expect, test } from 'vitest';
import { mathFontFor } from '../../scripts/math-font.ts';
import { typeset } from '../../www/state/lessons/tex.ts';

test('a formula that the font cannot draw stops the build, but Chinese words do not', async () => {
  await expect(mathFontFor([typeset('x + \\text{🙂}')])).rejects.toThrow('a formula has 🙂');
  expect((await mathFontFor([typeset('x_{\\text{数据}}')])).length).toBeLessThan(10_000);
});
