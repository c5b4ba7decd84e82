import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { WrittenStep } from '../../../state/lessons/lesson.ts';
import { MAX_CLICKS } from '../../../state/lessons/limits.ts';
import { mistypeInStep } from '../../../state/lessons/mistypes.ts';
import { readStep } from '../../../state/lessons/reading.ts';
import type { Offers } from '../../../state/screen-offer.ts';
import { IconButton } from '../../../ui/button.tsx';
import { usePage, useParams } from '../../../ui/context.ts';
import { Select } from '../../../ui/fields.tsx';
import { language } from '../../../ui/text/language.ts';
import { shellText } from '../../../ui/text/shell.ts';
import { PLACE } from '../params.ts';
import { Prose } from '../prose.tsx';
import { describeSlip } from '../slip.ts';
import { retyped, type Edit, type Options } from './options.ts';
import { editorText as text } from './text.ts';
import { inOneLanguage, rewritten } from './words.ts';

const CLICKS = Array.from({ length: MAX_CLICKS }, (_, index) => String(index + 1));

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
  const atFocus = useRef<Options>(step);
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
          <Typed
            label={text.options}
            rows={3}
            value={options.map(inOneLanguage).join('\n')}
            onFocus={() => (atFocus.current = step)}
            onInput={(_, edit) => onChange(retyped(step, atFocus.current, edit))}
          />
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
        {(step.screen === 'inspect' || run.clicks !== undefined) && (
          <Select
            label={text.clicks}
            value={String(run.clicks ?? '')}
            options={[['', '0'], ...CLICKS.map((clicks) => [clicks, clicks] as const)]}
            onChange={(clicks) => onChange({ run: { ...run, clicks: clicks ? Number(clicks) : undefined } })}
          />
        )}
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
  // Typing in one step leaves the others' formulas as they are.
  const shown = useMemo(() => previewOf(step, number, offers), [step, number, language.value]);
  return (
    <div class="stack preview">
      <p class="field-label">{text.preview}</p>
      {shown}
    </div>
  );
}

function previewOf(written: WrittenStep, number: number, offers: Offers): JSX.Element[] {
  const slip = (error: unknown): JSX.Element[] => [<p class="slip">{describeSlip(error)}</p>];
  try {
    const step = readStep(written, number, offers);
    const mistype = mistypeInStep(step, number, offers);
    if (mistype) return slip(mistype);
    const { text: opening, question, outcome } = step;
    const all = [opening, question?.words, ...(question?.options ?? []), outcome].filter(
      (words) => words !== undefined,
    );
    return all.map((words) => (
      <p class={question?.options.includes(words) ? 'option' : undefined}>
        <Prose words={words} />
      </p>
    ));
  } catch (error) {
    return slip(error);
  }
}

interface TypedProps {
  label: string;
  value: string;
  rows?: number;
  onInput: (typed: string, edit: Edit) => void;
  onFocus?: () => void;
}

/** Reports every keystroke. While it has the focus it shows what was typed, and not what has been made of that. */
export function Typed({ label, value, rows, onInput, onFocus }: TypedProps): JSX.Element {
  const [draft, setDraft] = useState<string>();
  const field = {
    value: draft ?? value,
    onInput({ currentTarget, inputType }: InputEvent): void {
      const { value: typed, selectionEnd } = currentTarget as HTMLInputElement | HTMLTextAreaElement;
      setDraft(typed);
      onInput(typed, { typed, caret: selectionEnd ?? 0, isTyping: /^insert(Composition)?Text$/.test(inputType) });
    },
    onFocus,
    onBlur: () => setDraft(undefined),
  };
  return (
    <label class="field typed">
      <span class="field-label">{label}</span>
      {rows ? <textarea rows={rows} {...field} /> : <input type="text" {...field} />}
    </label>
  );
}
