// What was understood, in words. The command line and the page share the English.
import { printable } from '../printable.ts';
import type { ImportNote, LabelOrigin, TableColumn, Understanding } from './module.ts';

export type Notes = { [Code in ImportNote['code']]: (note: Extract<ImportNote, { code: Code }>) => string };

export interface Wording {
  formats: Record<Understanding['format'], string>;
  size(understanding: Understanding): string;
  column(column: TableColumn): string;
  labels(origin: LabelOrigin | undefined): string;
  ignored(columns: TableColumn[]): string;
  values(understanding: Understanding): string;
  heldOut(part: string): string;
  notHeldOut(part: string): string;
  notes: Notes;
}

export const count = (value: number): string => value.toLocaleString('en');
/** The readers' numbers are float32. */
export const tidy = (value: number): string => String(Number(value.toPrecision(6)));
const several = (number: number, thing: string): string => `${count(number)} ${thing}${number === 1 ? '' : 's'}`;

const SEPARATORS = {
  tab: 'tabs',
  semicolon: 'semicolons',
  comma: 'commas',
  bar: 'bars',
  spaces: 'spaces',
  nothing: 'nothing',
};

export function sizeInEnglish({ rows, units, shape }: Pick<Understanding, 'rows' | 'units' | 'shape'>): string {
  const kind = shape ? `pictures of ${shape.width} × ${shape.height}` : 'not pictures';
  return `${several(rows, 'row')} of ${several(units, 'visible unit')}: ${kind}`;
}

export const inEnglish: Wording = {
  formats: { idx: 'IDX file', npy: 'NumPy array', mat: 'MATLAB array', table: 'Table', pictures: 'Pictures' },
  size: sizeInEnglish,
  column: ({ number, name }) => `column ${number}${name ? ` (${name})` : ''}`,
  labels(origin) {
    if (!origin) return 'No labels.';
    if (origin.from === 'folders') return "Labels: the folders' names.";
    if (origin.from === 'one-hot') return `Labels: columns ${origin.first} to ${origin.last}, of which one is on.`;
    return `Labels: ${origin.from === 'file' ? origin.name : inEnglish.column(origin.column)}.`;
  },
  ignored: (columns) => `Left out: ${columns.map((column) => inEnglish.column(column)).join(', ')}.`,
  values: ({ low, high, threshold }) =>
    `The scale runs from ${tidy(low)} to ${tidy(high)}, and is split at ${tidy(threshold)}.`,
  heldOut: (part) => `Held out for testing: ${part}.`,
  notHeldOut: (part) => `${part} is not held out for testing: it is unreadable, or its rows or labels differ in kind.`,
  notes: {
    table: ({ separator, header, line }) =>
      `Separated by ${SEPARATORS[separator]}, with ${header ? 'a' : 'no'} header; the rows start on line ${line}.`,
    colour: () => 'Colour is turned into brightness.',
    'rows-last': () => "The array's last axis is taken to count the pictures.",
    scaled: (note) => `${several(note.count, 'picture')} scaled to this size.`,
    white: ({ level }) => `The pictures have 16 bits, and ${count(level)} is taken as white.`,
    'dark-on-light': (note) => `${several(note.count, 'picture')} dark on light: the dark ink is on.`,
    transparent: (note) => `${several(note.count, 'picture')} on a transparent ground: the strokes are on.`,
    skipped: (note) => `${several(note.count, 'file')} skipped as not data, starting with ${note.first}.`,
    'unusual-scale': () => 'The values are not 0–1, ±1 or 0–255, so their own range is used. Check the threshold.',
    'guessed-label': ({ column }) =>
      `Column ${column} is taken as a label only because the others make a square. If it is data, set label to none.`,
    'three-values': () => 'The values are −1, 0 and 1, and 0 is taken as on. To take it as off, set threshold to 0.5.',
    'one-row': () => 'There is only one row. If it holds many examples, set cut to the length of one.',
    'maybe-columns': () => 'The rows are not square pictures, but the columns could be. If they are, set columns.',
    'labels-not-utf8': () =>
      'The labels are not UTF-8. They stay apart, with their bytes spelt out; to read them, save as UTF-8.',
    'mostly-on': () => 'Most pixels are on. If that is the background, invert.',
    'all-off': () => 'Nothing is on in the first rows. Check the threshold.',
    'looks-like-emnist': () => 'EMNIST is stored transposed. If the characters lie on their sides, transpose.',
    'grey-dropped': () => 'The grey levels are too many to keep, so pixels cannot be sampled.',
    'too-many-classes': () => 'There are over 256 different labels, so they are not kept.',
  },
};

/** Notes that call for a look, and are shown even where nobody asked for a description. */
const DOUBTS: ImportNote['code'][] = [
  'skipped',
  'unusual-scale',
  'guessed-label',
  'three-values',
  'one-row',
  'maybe-columns',
  'labels-not-utf8',
  'mostly-on',
  'all-off',
  'looks-like-emnist',
  'grey-dropped',
  'too-many-classes',
];

export interface Description {
  facts: string[];
  doubts: string[];
}

/** `isHeldOut` is known only once the test part has been read. */
export function describe(understanding: Understanding, words: Wording, isHeldOut = true): Description {
  const { notes, ignored, labels, testPart } = understanding;
  const worded = (areDoubts: boolean): string[] =>
    notes
      .filter(({ code }) => DOUBTS.includes(code) === areDoubts)
      .map((note) => (words.notes[note.code] as (note: ImportNote) => string)(note));
  const facts = [...worded(false), words.labels(labels), words.values(understanding)];
  const doubts = worded(true);
  if (ignored.length > 0) facts.push(words.ignored(ignored));
  if (testPart && isHeldOut) facts.push(words.heldOut(testPart));
  if (testPart && !isHeldOut) doubts.push(words.notHeldOut(testPart));
  return { facts: facts.map(printable), doubts: doubts.map(printable) };
}
