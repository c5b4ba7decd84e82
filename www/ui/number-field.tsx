import type { JSX } from 'preact';
import { checkValue } from '#engine';
import type { NumberParam } from '../state/link/params.ts';
import { TextField } from './fields.tsx';

interface NumberFieldProps {
  param: NumberParam;
  label: string;
  /** Takes a checked number, where more than the parameter changes with it. */
  onChange?: (value: number) => void;
}

/** A field for a number in the link. Its part has the parameter's name. */
export function NumberField({
  param,
  label,
  onChange = (value) => (param.value = value),
}: NumberFieldProps): JSX.Element {
  return (
    <TextField
      part={param.name}
      label={label}
      value={String(param.value)}
      range={param.range}
      onChange={(typed) => onChange(Number(checkValue(param.name, typed, param.range)))}
    />
  );
}
