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
zones.push(
  {
    target: ['www/engine', 'www/api', 'www/cli'],
    from: ['node_modules/preact', 'node_modules/@preact'],
    message: 'This also runs in workers and in Node, so it has no views and no signals.',
  },
  { target: 'www/state', from: 'node_modules/preact', message: 'State has signals, but no views.' },
);

const OF_THE_APP = ['window', 'document', 'location', 'history', 'indexedDB', 'localStorage', 'sessionStorage'];
/** All that a window has and a worker has not, and the little that a worker has only for a page's sake. */
const OF_THE_DOM = [
  ...Object.keys(globals.browser).filter((name) => !(name in globals.worker)),
  ...['addEventListener', 'requestAnimationFrame', 'navigator'],
];
const forbidding = (...names) => ['error', { globals: [...new Set(names)], checkGlobalObject: true }];
const A_PARTICULAR_RUN = {
  group: ['**/state/**'],
  importNames: ['Session', 'Race', 'Sweep', 'RunSlot', 'Run'],
  allowTypeImports: true,
  message: 'A shared component is given its run. It neither finds one nor makes one.',
};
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
  { files: ['www/{ui,features}/**/*.{ts,tsx}'], rules: { 'no-restricted-globals': forbidding(...OF_THE_APP) } },
  {
    files: ['www/{engine,api,cli,state}/**/*.{ts,tsx}'],
    rules: { 'no-restricted-globals': forbidding(...OF_THE_APP, ...OF_THE_DOM) },
  },
  { files: ['www/ui/**/*.{ts,tsx}'], rules: { 'no-restricted-imports': ['error', { patterns: [A_PARTICULAR_RUN] }] } },
  {
    files: ['www/{state,ui,features,app}/**/*.{ts,tsx}'],
    // The two entry points, and what a window has only one of.
    ignores: ['www/app/{main,offline-main}.ts', 'www/ui/{appearance,text/language}.ts'],
    rules: { 'no-restricted-syntax': ['error', ...MODULE_STATE] },
  },
);
