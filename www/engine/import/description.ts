// What was understood, in words. The command line and the page share the English.
import { printable } from '../printable.ts';
import type { Conversion, Format, ImportNote, TableColumn, Understanding } from './module.ts';

export type Notes = { [Code in ImportNote['code']]: (note: Extract<ImportNote, { code: Code }>) => string };

export interface Wording {
  formats: Record<Format, string>;
  size(understanding: Understanding): string;
  column(column: TableColumn): string;
  labels: { none: string; folders: string; in(place: string): string; oneHot(first: number, last: number): string };
  ignored(columns: TableColumn[]): string;
  values(conversion: Conversion): string;
  blanks: string;
  inverted: string;
  transposed: string;
  heldOut(part: string): string;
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
  labels: {
    none: 'No labels.',
    folders: "Labels: the folders' names.",
    in: (place) => `Labels: ${place}.`,
    oneHot: (first, last) => `Labels: columns ${first} to ${last}, of which one is on.`,
  },
  ignored: (columns) => `Left out: ${columns.map((column) => inEnglish.column(column)).join(', ')}.`,
  values: ({ scale: { low, high }, threshold }) =>
    `The scale runs from ${tidy(low)} to ${tidy(high)}, and is split at ${tidy(threshold)}.`,
  heldOut: (part) => `Held out for testing: ${part}.`,
  blanks: 'An empty cell is 0.',
  inverted: 'On and off are swapped.',
  transposed: 'Each picture is transposed.',
  notes: {
    table: ({ separator, header, line }) =>
      `Separated by ${SEPARATORS[separator]}, with ${header ? 'a' : 'no'} header; the rows start on line ${line}.`,
    colour: () => 'Colour is turned into brightness.',
    'rows-last': () => "The array's last axis is taken to count the examples.",
    scaled: (note) => `${several(note.count, 'picture')} scaled to this size.`,
    white: ({ level }) => `The pictures have 16 bits, and ${count(level)} is taken as white.`,
    'dark-on-light': (note) => `${several(note.count, 'picture')} dark on light: the dark ink is on.`,
    transparent: (note) => `${several(note.count, 'picture')} on a transparent ground: the strokes are on.`,
    skipped: (note) => `${several(note.count, 'file')} skipped as not data, starting with ${note.first}.`,
    'unusual-scale': () => 'The values are not 0–1, ±1 or 0–255, so their own range is used. Check the threshold.',
    'one-row': () => 'There is only one row. If it holds many examples, set cut to the length of one.',
    'labels-not-utf8': () =>
      'The labels are not UTF-8. They stay apart, with their bytes spelt out; to read them, save as UTF-8.',
    'mostly-on': () => 'Most pixels are on. If that is the background, invert.',
    'mostly-off': () => 'Almost nothing is on in the first rows. Check the threshold.',
    'looks-like-emnist': () => 'EMNIST is stored transposed. If the characters lie on their sides, transpose.',
    'grey-dropped': () => 'The grey levels are too many to keep, so pixels cannot be sampled.',
    'too-many-classes': () => 'There are over 256 different labels, so they are not kept.',
    'not-held-out': ({ reason }) => `The test part is not held out: ${reason}.`,
  },
};

/** Notes that call for a look, and are shown even where nobody asked for a description. */
const DOUBTS: ImportNote['code'][] = [
  'skipped',
  'unusual-scale',
  'one-row',
  'labels-not-utf8',
  'mostly-on',
  'mostly-off',
  'looks-like-emnist',
  'grey-dropped',
  'too-many-classes',
  'not-held-out',
];

export interface Description {
  facts: string[];
  doubts: string[];
  /** Those of the facts that say which lines and columns of the file are not trained on as units. */
  leftOut: string[];
}

function labelsOf({ conversion: { label, format }, labelsBeside }: Understanding, words: Wording): string {
  const [first, last] = [label[0], label.at(-1)];
  if (first && last)
    return first === last ? words.labels.in(words.column(first)) : words.labels.oneHot(first.number, last.number);
  if (labelsBeside === undefined) return words.labels.none;
  return format === 'pictures' ? words.labels.folders : words.labels.in(labelsBeside);
}

export function describe(understanding: Understanding, words: Wording): Description {
  const { notes, conversion, testPart } = understanding;
  const worded = (isWanted: (note: ImportNote) => boolean): string[] =>
    notes.filter(isWanted).map((note) => (words.notes[note.code] as (note: ImportNote) => string)(note));
  const labels = labelsOf(understanding, words);
  const ignored = conversion.ignored.length > 0 && words.ignored(conversion.ignored);
  const facts = [
    ...worded(({ code }) => !DOUBTS.includes(code)),
    conversion.format === 'table' && conversion.layout.blanks && words.blanks,
    labels,
    words.values(conversion),
    conversion.invert && words.inverted,
    conversion.transpose && words.transposed,
    ignored,
    testPart && !notes.some(({ code }) => code === 'not-held-out') && words.heldOut(testPart),
  ];
  const leftOut = [
    ...worded((note) => note.code === 'table' && note.line > 1),
    conversion.label.length > 0 && labels,
    ignored,
  ];
  const shown = (lines: unknown[]): string[] => lines.filter((line) => typeof line === 'string').map(printable);
  return { facts: shown(facts), doubts: shown(worded(({ code }) => DOUBTS.includes(code))), leftOut: shown(leftOut) };
}
