// The linter holds the rule of the layers. This sees that it does.
import { ESLint } from 'eslint';
import typescript from 'typescript-eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint({ overrideConfig: typescript.configs.disableTypeChecked });

test.each([
  ['www/engine/pace.ts', "export * from '../state/waiting.ts';", 'import-x/no-restricted-paths'],
  ['www/state/focus.ts', "export type { Line } from '../ui/chart.tsx';", 'import-x/no-restricted-paths'],
  ['www/features/try-it/text.ts', "export * from '../train/text.ts';", 'import-x/no-restricted-paths'],
  ['www/state/waiting.ts', "export * from './pending.ts';", 'import-x/no-cycle'],
  ['www/engine/pace.ts', "export * from '@preact/signals';", 'no-restricted-imports'],
  ['www/features/try-it/text.ts', 'export const title = (): string => document.title;', 'no-restricted-globals'],
  ['www/state/focus.ts', 'export const runs = new Map();', 'no-restricted-syntax'],
])('%s may not say %s', async (filePath, code, rule) => {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  expect(messages.map(({ ruleId }) => ruleId)).toContain(rule);
});
