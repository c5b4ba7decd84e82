// The manual's reference says what the code does, and the manual's links lead somewhere.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { resolveSettings, settingSpecs } from '#engine';
import { SCREENS } from '../../scripts/lessons.ts';

const reference = readFileSync('docs/reference.md', 'utf8');
const section = (title) => reference.split(/^## /m).find((text) => text.startsWith(`${title}\n`));
const namesIn = (text) => [...text.matchAll(/`([^`]+)`/g)].map(([, name]) => name);
const tableIn = (text) => text.match(/^\| .*/gm).map((line) => line.slice(2, -2).split(' | '));

/** How the reference writes a range. It describes free text, and long lists, in its own words. */
function valuesOf({ kind, min, max, options }) {
  if (options) return options.length > 15 ? expect.any(String) : options.map((name) => `\`${name}\``).join(', ');
  if (kind === 'switch') return '`true`, `false`';
  if (max === undefined) return expect.any(String);
  const top = max >= 1e9 ? 'or more' : `to ${max.toLocaleString('en')}`;
  return `${min} ${top}${kind === 'whole-or-all' ? ', `all`' : ''}`;
}

/** Rows with a default, by name. Those without one are read by other code than a table of parameters. */
function documented(title) {
  const rows = tableIn(section(title)).filter((cells) => cells.length === 4 && cells[0] !== 'Name');
  return Object.fromEntries(rows.map(([name, , ...rest]) => [namesIn(name)[0], rest]));
}

const row = (name, range, fallback) => [name, [valuesOf(range), fallback === '' ? 'none' : `\`${fallback}\``]];

test('the reference has every setting, with its range and default', () => {
  const defaults = resolveSettings({});
  const rows = settingSpecs().map(({ name, range }) => row(name, range, defaults[name]));
  expect(documented('Settings')).toEqual(Object.fromEntries(rows));
});

test('the reference has every link parameter, with its range and default', () => {
  const modules = import.meta.glob(['../../www/features/*/params.ts', '../../www/state/**/*.ts'], { eager: true });
  const schemas = Object.values(modules)
    .flatMap(Object.values)
    .filter((exported) => exported?.scope && exported.params);
  const titles = {
    page: 'Every screen',
    train: 'Watch, Train and Inspect',
    landscape: 'Small models',
    z: 'Finding Z',
    play: 'Try it',
    compare: 'Compare',
    sweep: 'Sweep',
    lessons: 'Lessons',
  };
  for (const scope of new Set([...Object.keys(titles), ...schemas.map(({ scope }) => scope)])) {
    const rows = schemas
      .filter((schema) => schema.scope === scope)
      .flatMap(({ prefix = '', params }) =>
        Object.entries(params).map(([name, { range, fallback }]) => row(prefix + name, range, fallback)),
      );
    expect(documented(titles[scope]), scope).toEqual(Object.fromEntries(rows));
  }
});

test('the reference names every part of every screen', () => {
  const listed = tableIn(section('Parts')).slice(1);
  const isOfControl = (part) => reference.includes(`\n| \`${part}\` `);
  const patterns = { STAGE: '.+', WARNING: '.+', UNITS: '([vh]\\d)+', N: '\\d' };
  for (const [route, { parts, actions, details = [] }] of Object.entries(SCREENS)) {
    const cellsOf = (wanted) => listed.filter(([screen]) => wanted.includes(namesIn(screen)[0] ?? screen));
    const namesOf = (...wanted) => cellsOf(wanted).flatMap(([, , names]) => namesIn(names));
    const fits = (name, part) =>
      new RegExp(`^${name.replace(/[A-Z]+$/, (word) => patterns[word] ?? word)}$`).test(part);
    const real = [...parts, ...actions, ...details];
    const unnamed = real.filter(
      (part) => !isOfControl(part) && !namesOf(route, 'Many').some((name) => fits(name, part)),
    );
    const unreal = namesOf(route).filter((name) => !real.some((part) => fits(name, part)));
    expect({ route, unnamed, unreal }).toEqual({ route, unnamed: [], unreal: [] });
  }
});

test('every link in the manual leads to a file, and to a heading in it', () => {
  const pages = [
    'README.md',
    'course/README.md',
    ...readdirSync('docs')
      .filter((name) => name.endsWith('.md'))
      .map((name) => `docs/${name}`),
  ];
  const anchorsIn = (path) =>
    readFileSync(path, 'utf8')
      .match(/(?<=^#+ ).*/gm)
      .map((heading) =>
        heading
          .toLowerCase()
          .replace(/[^\p{L}\d -]/gu, '')
          .replaceAll(' ', '-'),
      );
  const broken = pages.flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)]
      .filter(([, file, anchor]) => {
        const path = file ? join(dirname(page), file) : page;
        return !existsSync(path) || (anchor && !anchorsIn(path).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});
