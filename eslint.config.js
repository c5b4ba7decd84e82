import { readdirSync } from 'node:fs';
import js from '@eslint/js';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** The folders of www/, and those that each may import besides itself. See docs/architecture.md. */
const LAYERS = {
  engine: [],
  api: ['engine'],
  cli: ['engine', 'api'],
  state: ['engine'],
  ui: ['engine', 'state'],
  ...Object.fromEntries(
    readdirSync(new URL('www/features', import.meta.url)).map((name) => [
      `features/${name}`,
      ['engine', 'state', 'ui'],
    ]),
  ),
  app: ['engine', 'state', 'ui', 'features'],
};
const zones = Object.entries(LAYERS).map(([layer, allowed]) => ({
  target: `www/${layer}`,
  from: 'www',
  except: [layer, ...allowed],
  message: `${layer}/ may import only ${[layer, ...allowed].join(', ')}.`,
}));

const OF_THE_APP = ['window', 'document', 'location', 'history', 'indexedDB', 'localStorage', 'sessionStorage'];
const OF_THE_DOM = ['addEventListener', 'requestAnimationFrame', 'matchMedia', 'getComputedStyle', 'navigator'];
const TOP_LEVEL = ':matches(Program, Program > ExportNamedDeclaration)';
const MODULE_STATE = [
  'Program > ExpressionStatement',
  `${TOP_LEVEL} > VariableDeclaration[kind='let']`,
  `${TOP_LEVEL} > VariableDeclaration > VariableDeclarator > CallExpression[callee.name=/^(signal|effect)$/]`,
  `${TOP_LEVEL} > VariableDeclaration > VariableDeclarator > NewExpression:not([callee.name=/Array$|^WeakMap$/])`,
].map((selector) => ({ selector, message: 'State is made, not imported: importing a module must start nothing.' }));

export default defineConfig(
  { ignores: ['build', 'dist', 'target', 'test-results', 'fuzz/target', 'pkg', 'tools/*/target'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    plugins: { 'import-x': importX },
    settings: { 'import-x/extensions': ['.ts', '.tsx', '.js'], 'import-x/resolver-next': [createNodeResolver()] },
    rules: {
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'import-x/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones }],
    },
  },
  {
    files: ['{www,scripts,benches}/**/*.{ts,tsx}'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
      eqeqeq: 'error',
    },
  },
  { files: ['www/{ui,features}/**/*.{ts,tsx}'], rules: { 'no-restricted-globals': ['error', ...OF_THE_APP] } },
  {
    files: ['www/{engine,api,cli,state}/**/*.ts'],
    rules: { 'no-restricted-globals': ['error', ...OF_THE_APP, ...OF_THE_DOM] },
  },
  {
    files: ['www/{engine,api,cli}/**/*.ts'],
    rules: { 'no-restricted-imports': ['error', { patterns: ['preact', '@preact/*'] }] },
  },
  { files: ['www/state/**/*.ts'], rules: { 'no-restricted-imports': ['error', { patterns: ['preact'] }] } },
  {
    files: ['www/{state,ui,features,app}/**/*.{ts,tsx}'],
    // The two entry points, and what a window has only one of.
    ignores: ['www/app/{main,offline-main}.ts', 'www/ui/{appearance,text/language}.ts'],
    rules: { 'no-restricted-syntax': ['error', ...MODULE_STATE] },
  },
);
