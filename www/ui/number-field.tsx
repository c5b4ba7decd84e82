import type { JSX } from 'preact';
import { checkValue } from '#engine';
import type { NumberParam } from '../state/link/params.ts';
import { TextField } from './fields.tsx';

/** A field for a number in the link. Its part has the parameter's name. */
export function NumberField({ param, label }: { param: NumberParam; label: string }): JSX.Element {
  return (
    <TextField
      part={param.name}
      label={label}
      value={String(param.value)}
      range={param.range}
      onChange={(typed) => (param.value = Number(checkValue(param.name, typed, param.range)))}
    />
  );
}
