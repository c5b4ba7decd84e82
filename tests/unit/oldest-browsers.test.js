// The styles use nothing that is newer than the browsers which the README names. tsc's `lib` does that for the language.
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';

const { css } = createRequire(import.meta.url)('@mdn/browser-compat-data');
const named = /Chrome (?<chrome>\d+), Firefox (?<firefox>\d+), Safari (?<safari>\d+)/.exec(
  readFileSync('README.md', 'utf8'),
);

const HARMLESS = [
  // A browser that does not know one of these takes the next font in the list.
  'font-family: math',
  'font-family: ui-monospace',
  // Without this, lines break in the usual places.
  'text-wrap',
  // Only phones enlarge text, and theirs have this.
  'text-size-adjust',
];

/** The build adds whatever prefixes are needed. */
const isTooNew = (feature) =>
  feature !== undefined &&
  Object.entries(named.groups).some(([browser, oldest]) =>
    [feature.__compat.support[browser]]
      .flat()
      .every(({ version_added: added }) => !added || parseFloat(added.replace('≤', '')) > oldest),
  );

function tooNewIn(styles) {
  const declarations = [...styles.replace(/\/\*.*?\*\//gs, '').matchAll(/(?<=^\s*)([a-z][a-z-]*):\s([^;{}]+);/gm)];
  return declarations.flatMap(([, name, value]) => {
    const keywords = value.split(/[\s,/]+/).filter((word) => isTooNew(css.properties[name]?.[word]));
    return isTooNew(css.properties[name]) ? [name] : keywords.map((word) => `${name}: ${word}`);
  });
}

test('no style is newer than the oldest browsers', () => {
  const files = readdirSync('www', { recursive: true }).filter((file) => file.endsWith('.css'));
  const found = files.flatMap((file) => tooNewIn(readFileSync(`www/${file}`, 'utf8')));
  expect([...new Set(found)].filter((feature) => !HARMLESS.includes(feature))).toEqual([]);
});

test('a style that is newer is found', () => {
  const styles = 'a {\n grid-template-columns: subgrid;\n justify-content: safe center;\n field-sizing: content;\n}';
  expect(tooNewIn(styles)).toEqual(['grid-template-columns: subgrid', 'justify-content: safe', 'field-sizing']);
});
