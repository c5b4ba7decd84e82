// Cuts a math font down to the characters of our formulas. Browsers need one to lay out MathML, and Android has none.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { create, type Font } from 'fontkit';
import subsetFont from 'subset-font';
import { formulasInLesson } from './lessons.ts';
import { formulasInCode } from './typeset.ts';

const inPackage = (file: string): Buffer =>
  readFileSync(createRequire(import.meta.url).resolve(`@fontsource/stix-two-math/${file}`));

/** www/ui/styles/base.css names this file. */
const SUBSET = 'build/math.woff2';
/** The entries of the font's own name table that give its licence. */
const LICENCE_NAMES = [13, 14];
/** Spaces and invisible operators need no glyph, and Chinese words in a formula use the page's font. */
const NOT_DRAWN = /[\s\p{Format}\p{Script_Extensions=Han}]/u;

export const mathFontLicence = (): string => String(inPackage('LICENSE'));

const span = (first: number, last: number): string[] =>
  Array.from({ length: last - first + 1 }, (_, index) => String.fromCodePoint(first + index));
/** Unicode's italic letters for mathematics: Latin, Greek, and the h that it already had as Planck's constant. */
const ITALICS = [...span(0x1d434, 0x1d467), ...span(0x1d6e2, 0x1d71b), 'ℎ'];

/** What a teacher's own formulas are likely to need. Any other symbol comes from the device's fonts. */
const FOR_TEACHERS = [
  ...span(0x1d44e, 0x1d454),
  ...span(0x1d456, 0x1d467),
  ...span(0x1d434, 0x1d44d),
  ...span(0x1d6fc, 0x1d714),
  ...span(0x30, 0x39),
  ...span(0x41, 0x5a),
  ...span(0x61, 0x7a),
  'ΓΔΘΛΠΣΦΨΩ±×·≈≠≤≥∝∼∈∞∂∇∑∏∫√→←⇒[]{}|‖⟨⟩!%',
  // Marks over and under a formula. Firefox takes the thickness of its lines from the macron.
  '¯⏞⏟⎴⎵↔‾ˆ^˜~˙¨',
].join('');

/** A browser draws a lone letter with another character: v as U+1D463. */
function italicOf(letter: string): string {
  return ITALICS.filter((italic) => italic.normalize('NFKC') === letter.normalize('NFKC')).join('');
}

/** What a browser draws for this MathML. */
function charactersOf(markup: string): string[] {
  const entities: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&#x27;': "'" };
  const drawn = markup
    .replace(/(?<=<mi(?![^>]*mathvariant="normal")[^>]*>)[^<](?=<)/gu, (letter) => letter + italicOf(letter))
    .replace(/<(msqrt|mroot)/g, '√<')
    .replace(/<[^>]*>/g, '')
    .replace(/&[^;]+;/g, (entity) => entities[entity] ?? entity);
  return [...new Set(drawn)].filter((character) => !NOT_DRAWN.test(character));
}

/** Rejects if the result lacks a character, or the table of measures without which it is no math font. */
export async function mathFontFor(formulas: string[]): Promise<Buffer> {
  const characters = charactersOf(formulas.join(''));
  const whole = inPackage('files/stix-two-math-latin-400-normal.woff');
  const subset = await subsetFont(whole, ` \u00a0${characters.join('')}`, {
    targetFormat: 'woff2',
    preserveNameIds: LICENCE_NAMES,
  });
  const font = create(subset) as Font & { directory: { tables: object } };
  const missing = characters.filter((character) => !font.hasGlyphForCodePoint(character.codePointAt(0) ?? 0));
  if (missing.length > 0) throw new Error(`a formula has ${missing.join(' and ')}, which the math font lacks`);
  if (!('MATH' in font.directory.tables)) throw new Error('the math font has lost its MATH table');
  return subset;
}

/** The MathML of every formula in the page's code and in the lessons. */
export function allFormulas(): string[] {
  return [...formulasUnder('www', /\.tsx?$/, formulasInCode), ...formulasUnder('lessons', /\.json$/, formulasInLesson)];
}

function formulasUnder(folder: string, name: RegExp, formulasIn: (text: string) => string[]): string[] {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => name.test(file));
  return files.flatMap((file) => {
    try {
      return formulasIn(readFileSync(join(folder, file), 'utf8'));
    } catch (cause) {
      throw new Error(`${join(folder, file)}: ${(cause as Error).message}`, { cause });
    }
  });
}

export async function buildMathFont(): Promise<void> {
  mkdirSync('build', { recursive: true });
  writeFileSync(SUBSET, await mathFontFor([...allFormulas(), FOR_TEACHERS]));
}
