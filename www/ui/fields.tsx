// The page's controls. Each takes a `part`, its `data-part`.
import './fields.css';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useId, useState } from 'preact/hooks';
import type { SettingRange } from '#engine';
import type { Param } from '../state/link/params.ts';
import { describeError } from './text/errors.ts';
import { keyboardFor, readTypedNumber } from './typed-number.ts';

interface FieldProps<T> {
  label: string;
  value: T;
  onChange: (value: T) => unknown;
  part?: string;
}

/** The props that tie a control to a parameter of the link, and give its part that parameter's name. */
export function bound<T>(param: Param<T>): { part: string; value: T; onChange: (value: T) => void } {
  return { part: param.name, value: param.value, onChange: (value) => (param.value = value) };
}

/** Values with their words, in order. Give pairs where the values look like numbers, which an object would reorder. */
type Options<T extends string> = Readonly<Record<T, string>> | readonly (readonly [T, string])[];

function entriesOf<T extends string>(options: Options<T>): (readonly [T, string])[] {
  return (Array.isArray(options) ? options : Object.entries(options)) as [T, string][];
}

/** A control shows the user's choice at once. Drawing it again afterwards takes back one that was refused. */
function useChange<T>(onChange: (value: T) => unknown): (value: T) => void {
  const [, redraw] = useState({});
  return (value) => void Promise.resolve(onChange(value)).finally(() => redraw({}));
}

type ChoiceProps<T extends string> = FieldProps<T> & {
  options: Options<T>;
  showLabel?: boolean;
  /** `tabs` stands in a panel's title or at the top of a screen. */
  look?: 'buttons' | 'tabs';
  /** Sorts the options under headings, in this order. */
  groups?: (readonly [heading: string, options: readonly T[]])[];
};

/** One of a few, all in view. */
export function Choice<T extends string>(props: ChoiceProps<T>): JSX.Element {
  const { label, value, options, showLabel, groups, part, look = 'buttons' } = props;
  const onChange = useChange(props.onChange);
  const [name, words] = [useId(), new Map(entriesOf(options))];
  const radio = (option: T): JSX.Element => (
    <label key={option}>
      <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
      {words.get(option)}
    </label>
  );
  const group = ([heading, within]: readonly [string, readonly T[]]): JSX.Element => (
    <div class="choice-group">
      <span class="note">{heading}</span>
      {within.map(radio)}
    </div>
  );
  return (
    <div class="field" role="radiogroup" aria-label={label} data-part={part}>
      {showLabel && <span class="field-label">{label}</span>}
      <div class={`choice ${look}`}>{groups ? groups.map(group) : [...words.keys()].map(radio)}</div>
    </div>
  );
}

export function Select<T extends string>(props: FieldProps<T> & { options: Options<T> }): JSX.Element {
  const { label, value, options, part } = props;
  const onChange = useChange(props.onChange);
  const id = useId();
  return (
    <div class="field" data-part={part}>
      <label class="field-label" for={id}>
        {label}
      </label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {entriesOf(options).map(([option, words]) => (
          <option key={option} value={option}>
            {words}
          </option>
        ))}
      </select>
    </div>
  );
}

type SliderProps = FieldProps<number> & {
  min: number;
  max: number;
  step?: number;
  valueText: string;
  /** The user has let go, or has pressed a key. */
  onRelease?: (value: number) => void;
};

export function Slider({ label, value, onChange, onRelease, part, valueText, ...range }: SliderProps): JSX.Element {
  const id = useId();
  return (
    <div class="field" data-part={part}>
      <span class="field-label">
        <label for={id}>{label}</label> <b>{valueText}</b>
      </span>
      <input
        id={id}
        type="range"
        {...range}
        value={value}
        aria-valuetext={valueText}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
        onChange={(event) => onRelease?.(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

export function Switch({ label, value, onChange, part }: FieldProps<boolean>): JSX.Element {
  const change = useChange(onChange);
  return (
    <label class="switch" data-part={part}>
      <input type="checkbox" checked={value} onChange={(event) => change(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

type TextFieldProps = FieldProps<string> & {
  /** If it is one of numbers, `onChange` gets "0,05" as "0.05", and "2,000" as "2000". */
  range?: SettingRange;
  children?: ComponentChildren;
};

/** Commits on Enter or on leaving. If `onChange` throws or rejects, the error stands under the field. */
export function TextField({ label, value, onChange, part, range, children }: TextFieldProps): JSX.Element {
  const id = useId();
  const [draft, setDraft] = useState<string>();
  const [error, setError] = useState<unknown>();
  const settle = (): void => {
    setDraft(undefined);
    setError(undefined);
  };
  useEffect(settle, [value]);
  const read = (text: string): string => (range ? readTypedNumber(text, range) : text);
  const commit = (text: string): void => void Promise.resolve(text).then(read).then(onChange).then(settle, setError);
  return (
    <div class="field" data-part={part}>
      <label class="field-label" for={id}>
        {label}
      </label>
      <span class="field-input">
        <input
          id={id}
          type="text"
          inputMode={keyboardFor(range)}
          autocomplete="off"
          value={draft ?? value}
          aria-invalid={error !== undefined}
          aria-describedby={error ? `${id}-error` : undefined}
          onInput={(event) => setDraft(event.currentTarget.value)}
          onChange={(event) => commit(event.currentTarget.value)}
          onKeyDown={(event) => event.key === 'Escape' && settle()}
        />
        {children}
      </span>
      {error !== undefined && (
        <p id={`${id}-error`} class="field-error" role="alert" ref={keepOnScreen}>
          {describeError(error)}
        </p>
      )}
    </div>
  );
}

function keepOnScreen(element: HTMLElement | null): void {
  const edge = element?.closest('.popover, body');
  if (!element || !edge) return;
  const overhang = element.getBoundingClientRect().right - edge.getBoundingClientRect().right;
  if (overhang > 0) element.style.marginLeft = `${-overhang - 8}px`;
}
