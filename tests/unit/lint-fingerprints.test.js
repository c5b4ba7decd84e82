// ESLint skips a file whose fingerprint has passed before, so that must change with whatever the verdict depends on.
import { expect, test } from 'vitest';
import { fingerprints } from '../../scripts/lint-fingerprints.ts';

const FILES = {
  'www/a.tsx': "import type { B } from './state/b.ts';",
  'www/state/b.ts': "export * from '../c.ts'; await import('#engine');",
  'www/c.ts': "import './a.tsx';",
  'www/apart.ts': '',
  'www/globals.d.ts': '',
};

function fingerprintOfA(changes, shared = '') {
  const files = { ...FILES, ...changes };
  return fingerprints(Object.keys(FILES), shared, (file) => files[file]).get('www/a.tsx');
}

test.each([
  { 'www/a.tsx': '' },
  { 'www/c.ts': '' },
  { 'www/c.ts': undefined },
  { 'build/engine/engine.d.ts': 'export {};' },
  { 'www/globals.d.ts': 'declare const A: 1;' },
  { 'www/apart.ts': 'declare global {}' },
])('a file is linted again after %o', (changes) => {
  expect(fingerprintOfA(changes)).not.toBe(fingerprintOfA({}));
});

test('a file is linted again under other settings, but not for a change that it cannot see', () => {
  expect(fingerprintOfA({}, 'other')).not.toBe(fingerprintOfA({}));
  expect(fingerprintOfA({ 'www/apart.ts': 'export {};' })).toBe(fingerprintOfA({}));
});
