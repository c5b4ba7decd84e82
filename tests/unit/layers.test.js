// The linter holds the rule of the layers. This sees that it does.
import { ESLint } from 'eslint';
import typescript from 'typescript-eslint';
import { expect, test } from 'vitest';

test.each([
  ['www/engine/pace.ts', "export * from '../state/waiting.ts';", 'import-x/no-restricted-paths'],
  ['www/state/focus.ts', "export type { Line } from '../ui/plot/chart.tsx';", 'import-x/no-restricted-paths'],
  ['www/features/try-it/text.ts', "export * from '../train/text.ts';", 'import-x/no-restricted-paths'],
  ['www/state/waiting.ts', "export * from './pending.ts';", 'import-x/no-cycle'],
  ...['engine/pace', 'api/index', 'cli/terminal'].flatMap((file) => [
    [`www/${file}.ts`, "export * from '@preact/signals';", 'import-x/no-restricted-paths'],
    [`www/${file}.ts`, "export const load = () => import('preact/hooks');", 'import-x/no-restricted-paths'],
    [`www/${file}.ts`, 'export const picture = () => new Image();', 'no-restricted-globals'],
  ]),
  ['www/state/focus.ts', "export * from 'preact/hooks';", 'import-x/no-restricted-paths'],
  ['www/state/focus.ts', 'export const watch = () => new ResizeObserver(watch);', 'no-restricted-globals'],
  ['www/state/focus.ts', 'export const title = () => globalThis.document.title;', 'no-restricted-globals'],
  ['www/ui/format.ts', "import { Session } from '../state/session.ts';", 'no-restricted-imports'],
  ['www/ui/format.ts', "import { Race } from '../state/compare/race.ts';", 'no-restricted-imports'],
  ['www/ui/format.ts', 'export const link = () => self.location.hash;', 'no-restricted-globals'],
  ['www/features/try-it/text.ts', 'export const title = (): string => document.title;', 'no-restricted-globals'],
  ['www/state/focus.ts', 'export const runs = new Map();', 'no-restricted-syntax'],
])('%s may not say %s', async (filePath, code, rule) => {
  const ruleFilter = ({ ruleId }) => ruleId === rule;
  const eslint = new ESLint({ overrideConfig: typescript.configs.disableTypeChecked, ruleFilter });
  const [{ messages }] = await eslint.lintText(code, { filePath });
  expect(messages.map(({ ruleId }) => ruleId)).toContain(rule);
});
