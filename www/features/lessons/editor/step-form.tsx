import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { WrittenStep } from '../../../state/lessons/lesson.ts';
import { readStep } from '../../../state/lessons/reading.ts';
import { IconButton } from '../../../ui/button.tsx';
import { usePage, useParams } from '../../../ui/context.ts';
import { Select } from '../../../ui/fields.tsx';
import { describeError } from '../../../ui/text/errors.ts';
import { shellText } from '../../../ui/text/shell.ts';
import { PLACE } from '../params.ts';
import { Prose } from '../prose.tsx';
import { editorText as text } from './text.ts';
import { inOneLanguage, rewritten } from './words.ts';

interface StepFormProps {
  step: WrittenStep;
  number: number;
  onChange: (changes: Partial<WrittenStep>) => void;
  onTry: (() => void) | undefined;
  onUp: (() => void) | undefined;
  onRemove: () => void;
}

export function StepForm({ step, number, onChange, onTry, onUp, onRemove }: StepFormProps): JSX.Element {
  const [{ offers }, place, form] = [usePage(), useParams(PLACE), useRef<HTMLElement>(null)];
  useLayoutEffect(() => {
    if (place.step.value === number) form.current?.querySelector('textarea')?.focus();
  }, []);
  const { run = {}, options = [] } = step;
  const words = (field: 'text' | 'question' | 'outcome', rows: number): JSX.Element => (
    <Typed
      label={text[field]}
      rows={rows}
      value={inOneLanguage(step[field])}
      onInput={(typed) => onChange({ [field]: rewritten(step[field], typed) })}
    />
  );
  const setOptions = (typed: string): void => {
    const lines = typed.split('\n').filter((line) => line.trim());
    const answer = (step.answer ?? Infinity) < lines.length ? step.answer : undefined;
    onChange({ options: lines.map((line, index) => rewritten(options[index], line)), answer });
  };
  const setShown = (typed: string): void => onChange({ show: typed.match(/[^\s,，]+/g) ?? undefined });
  const screens: Record<string, string | undefined> = { ...shellText.comparisons, ...shellText.screens };
  const none = ['', text.nothing] as const;
  return (
    <section ref={form} class="step-form">
      <header class="row">
        <h2>{text.step(number, screens[step.screen] ?? step.screen)}</h2>
        <IconButton icon="play" label={text.tryStep} disabled={!onTry} onClick={() => onTry?.()} />
        <IconButton icon="up" label={text.up} disabled={!onUp} onClick={() => onUp?.()} />
        <IconButton icon="close" label={text.removeStep} onClick={onRemove} />
      </header>
      <div class="stack">
        {words('text', 3)}
        <p class="note">{text.markup}</p>
        {words('question', 1)}
        <div class="pair">
          <Typed label={text.options} rows={3} value={options.map(inOneLanguage).join('\n')} onInput={setOptions} />
          <Select
            label={text.answer}
            value={String(step.answer ?? '')}
            options={[none, ...options.map((option, index) => [String(index), inOneLanguage(option)] as const)]}
            onChange={(answer) => onChange({ answer: answer ? Number(answer) : undefined })}
          />
        </div>
        <div class="pair">
          <Typed
            label={text.set}
            value={run.set ?? ''}
            onInput={(set) => onChange({ run: { ...run, set: set || undefined } })}
          />
          <Select
            label={text.press}
            value={run.press ?? ''}
            options={[none, ...(offers[step.screen]?.actions ?? []).map((action) => [action, action] as const)]}
            onChange={(press) => onChange({ run: { ...run, press: press || undefined } })}
          />
        </div>
        {words('outcome', 2)}
        <Typed label={text.show} value={step.show?.join(', ') ?? ''} onInput={setShown} />
        <Typed label={text.link} value={step.link ?? ''} onInput={(link) => onChange({ link })} />
      </div>
      <Preview step={step} number={number} />
    </section>
  );
}

function Preview({ step, number }: Pick<StepFormProps, 'step' | 'number'>): JSX.Element {
  const { offers } = usePage();
  let shown: JSX.Element[];
  try {
    const { text: opening, question, outcome } = readStep(step, number, offers);
    const all = [opening, question?.words, ...(question?.options ?? []), outcome].filter(
      (words) => words !== undefined,
    );
    shown = all.map((words) => (
      <p class={question?.options.includes(words) ? 'option' : undefined}>
        <Prose words={words} />
      </p>
    ));
  } catch (error) {
    shown = [<p class="slip">{describeError(error)}</p>];
  }
  return (
    <div class="stack preview">
      <p class="field-label">{text.preview}</p>
      {shown}
    </div>
  );
}

interface TypedProps {
  label: string;
  value: string;
  rows?: number;
  onInput: (typed: string) => void;
}

/** Reports every keystroke. While it has the focus it shows what was typed, and not what has been made of that. */
export function Typed({ label, value, rows, onInput }: TypedProps): JSX.Element {
  const [draft, setDraft] = useState<string>();
  const field = {
    value: draft ?? value,
    onInput({ currentTarget }: { currentTarget: HTMLInputElement | HTMLTextAreaElement }): void {
      setDraft(currentTarget.value);
      onInput(currentTarget.value);
    },
    onBlur: () => setDraft(undefined),
  };
  return (
    <label class="field typed">
      <span class="field-label">{label}</span>
      {rows ? <textarea rows={rows} {...field} /> : <input type="text" {...field} />}
    </label>
  );
}
