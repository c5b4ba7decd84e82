import type { JSX } from 'preact';
import type { SettingRange } from '#engine';
import type { Corrections } from '../../engine/import/corrections.ts';
import { tidy } from '../../engine/import/description.ts';
import type { Understanding } from '../../engine/import/module.ts';
import { Select, Switch, TextField } from '../../ui/fields.tsx';
import type { Attempt } from './attempt.ts';
import { importText, understandingText } from './text.ts';

/** A threshold is in the file's own units, which may be anything. */
const THRESHOLDS: SettingRange = { kind: 'number', min: -Infinity, max: Infinity };
/** With these refusals the files are known to be pictures, although there is no preview. */
const OF_PICTURES = ['which-smaller-size', 'which-common-size', 'huge-picture', 'faint'];

type Option = readonly [value: string, words: string];

/** The corrections that would give this understanding. */
function shownBy({ conversion, part, notes }: Understanding): Corrections {
  const { shape, label, ignored, layout, threshold, invert, transpose } = conversion;
  return {
    part,
    shape: shape ? `${shape.width}x${shape.height}` : 'none',
    label: label.length === 1 ? label[0]?.number : undefined,
    ignore: ignored.map(({ number }) => number).join(', '),
    threshold: tidy(threshold),
    cut: layout.cut || undefined,
    columns: notes.some(({ code }) => code === 'rows-last'),
    header: conversion.unitNames.length > 0,
    blanks: layout.blanks,
    invert,
    transpose,
  };
}

function labelOptions(understanding: Understanding | undefined): Option[] {
  const { names, conversion } = understanding ?? {};
  if (!conversion) return (['first', 'last'] as const).map((end) => [end, importText.labelAnswers[end]]);
  const option = (_: unknown, at: number): Option => [
    String(at + 1),
    understandingText.column({ number: at + 1, name: names?.[at] }),
  ];
  return names ? Array.from({ length: conversion.width }, option) : [];
}

/** Each field shows what the user has asked for, or else what was understood. Before any preview, that may be nothing. */
export function CorrectionFields({ attempt }: { attempt: Attempt }): JSX.Element {
  const [understanding, parts] = [attempt.preview.value?.understanding, attempt.parts.value];
  const corrected = Object.entries(attempt.corrections.value).filter(([, value]) => value !== undefined);
  const shown: Corrections = { ...(understanding && shownBy(understanding)), ...Object.fromEntries(corrected) };
  const switched = attempt.untried.value.reduce((all, more) => ({ ...all, ...more }), shown);
  const format = understanding?.conversion.format;
  const arePictures = format ? format === 'pictures' : OF_PICTURES.includes(attempt.refusal.value?.problem.code ?? '');
  const isTable = format ? format === 'table' : !arePictures;
  const hasColumns = understanding ? understanding.names !== undefined : !arePictures;
  const labels: Option[] = [['', importText.asFound], ['none', importText.noLabel], ...labelOptions(understanding)];
  const chosenLabel = labels.find(([value]) => value === String(shown.label))?.[0];
  const foundLabel = String(
    understanding?.conversion.label.length === 1 ? understanding.conversion.label[0]?.number : '',
  );

  const field = (name: 'shape' | 'threshold' | 'cut' | 'ignore' | 'scale' | 'testScale'): JSX.Element => (
    <TextField
      label={importText[name]}
      value={String(shown[name] ?? '')}
      range={name === 'threshold' ? THRESHOLDS : undefined}
      // An empty field leaves it to the files, but an empty list of columns leaves none out.
      onChange={(text) => attempt.correct({ [name]: text || (name === 'ignore' ? 'none' : undefined) })}
    />
  );
  const toggle = (name: 'header' | 'blanks' | 'columns' | 'invert' | 'transpose'): JSX.Element => (
    <Switch
      label={importText[name]}
      value={switched[name] ?? false}
      onChange={(on) => attempt.choose({ [name]: on })}
    />
  );
  return (
    <div class="corrections" data-part="corrections">
      {parts.length > 1 && (shown.part ?? attempt.refusal.value?.problem.code !== 'which-part') && (
        <Select
          part="part"
          label={importText.part}
          options={parts.map((name) => [name, name] as const)}
          value={shown.part ?? ''}
          onChange={(part) => attempt.choose({ part })}
        />
      )}
      {field('shape')}
      {field('threshold')}
      {(hasColumns || (understanding?.labelsBeside ?? shown.label) !== undefined) && (
        <Select
          part="label"
          label={importText.label}
          options={labels}
          value={chosenLabel ?? foundLabel}
          onChange={(label) => attempt.choose({ label: label || undefined })}
        />
      )}
      {hasColumns && field('ignore')}
      {!arePictures && field('cut')}
      {shown.scale && field('scale')}
      {shown.testScale && field('testScale')}
      <div class="row">
        {isTable && toggle('header')}
        {isTable && toggle('blanks')}
        {!arePictures && toggle('columns')}
        {toggle('invert')}
        {(shown.shape !== 'none' || shown.transpose) && toggle('transpose')}
      </div>
    </div>
  );
}
