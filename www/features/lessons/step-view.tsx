import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { lessonsText } from './text.ts';
import { reducedMotion } from '../../state/appearance.ts';
import { hasRun, spotlight } from '../../state/focus.ts';
import { openParams, scopeOf, setParams, type Params } from '../../state/link.ts';
import { Switch } from '../../ui/fields.tsx';
import { Icon, IconButton } from '../../ui/icon.tsx';
import { clickerMove, press } from '../../app/presenter.tsx';
import { Screen } from '../../app/screen.tsx';
import { LESSONS, type ListedLesson } from './catalogue.ts';
import type { Step } from '../../state/lesson.ts';
import { linkTo, openLesson, seed, stepNumber } from './place.ts';
import { Prose } from './prose.tsx';

/** Running and answering are separate, so that a class can watch before it is told. */
type Moment = 'predicting' | 'watching' | 'answered';

function paramsIn(link: string): Params {
  return Object.fromEntries(new URLSearchParams(link.replaceAll('{seed}', String(seed.value))));
}

export function StepView({ lesson, index }: { lesson: ListedLesson; index: number }): JSX.Element {
  const step = lesson.steps[index] as Step;
  const [moment, setMoment] = useState<Moment>('predicting');
  const [prediction, setPrediction] = useState<number>();
  const [showsEverything, setShowsEverything] = useState(false);
  const [isSetUp, markSetUp] = useState(false);
  const stage = useRef<HTMLDivElement>(null);
  const onward = useRef<HTMLButtonElement>(null);
  const setUp = (): void => {
    hasRun.value = false;
    openParams(scopeOf(step.screen), paramsIn(step.link));
  };

  useLayoutEffect(() => {
    setUp();
    markSetUp(true);
    scrollTo(0, 0);
    // The button that led here has gone, and the keyboard would start again from the top bar.
    if (document.activeElement === document.body) onward.current?.focus({ preventScroll: true });
    return () => (hasRun.value = false);
  }, []);
  useLayoutEffect(() => {
    spotlight.value = showsEverything ? { point: step.point } : step;
    return () => (spotlight.value = undefined);
  }, [showsEverything]);
  const isAskedToRun = moment !== 'predicting';
  useLayoutEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const runWhenReady = (): void => {
      if (!isReady(stage.current, step)) return void (timer = setTimeout(runWhenReady, 100));
      hasRun.value = true;
      if (step.run.set) setParams(scopeOf(step.screen), paramsIn(step.run.set));
      if (step.run.press) press(step.run.press);
    };
    if (isAskedToRun) runWhenReady();
    return () => clearTimeout(timer);
  }, [isAskedToRun]);

  const following = LESSONS[lesson.number];
  const isLastStep = index === lesson.steps.length - 1;
  const forward = (): void => {
    if (moment === 'watching') return setMoment('answered');
    if (moment === 'answered') return isLastStep ? openLesson(following?.name ?? '') : void stepNumber.value++;
    // On a phone the screen is below the words.
    const watched = stage.current?.querySelector(`[data-part="${CSS.escape(step.point[0] ?? '')}"]`) ?? stage.current;
    watched?.scrollIntoView({ block: 'nearest', behavior: reducedMotion.value ? 'auto' : 'smooth' });
    setMoment('watching');
  };
  const back = (): void => {
    if (moment !== 'predicting') {
      setUp();
      return setMoment('predicting');
    }
    const previous = LESSONS[lesson.number - 2];
    if (index > 0) stepNumber.value = index;
    else openLesson(previous?.name ?? '', previous?.steps.length);
  };
  // Not after the paint, or a quick second press would still find the moment before.
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const move = clickerMove(event);
      if (!move) return;
      event.preventDefault();
      (move > 0 ? forward : back)();
    };
    // Before the screen's own use of these keys, or a clicker could never leave it.
    addEventListener('keydown', onKey, { capture: true });
    return () => removeEventListener('keydown', onKey, { capture: true });
  });

  const afterLesson = following ? lessonsText.nextLesson : lessonsText.all;
  const labels = {
    predicting: lessonsText.run,
    watching: lessonsText.reveal,
    answered: isLastStep ? afterLesson : lessonsText.next,
  };
  return (
    <div class={showsEverything ? 'lesson' : 'lesson narrowed'}>
      <section class="lesson-card" aria-label={lessonsText.lesson(lesson.number)} tabIndex={0}>
        <p class="note row">
          <a {...linkTo('')}>{lessonsText.all}</a>
          {lessonsText.lesson(lesson.number)} · {lessonsText.step(index + 1, lesson.steps.length)}
        </p>
        <h2>
          <Prose words={lesson.title} />
        </h2>
        <p>
          <Prose words={step.text} />
        </p>
        <Question step={step} moment={moment} prediction={prediction} onPredict={setPrediction} />
      </section>
      <div class="lesson-stage" ref={stage}>
        {isSetUp && <Screen name={step.screen} />}
      </div>
      <div class="lesson-actions">
        <IconButton icon="left" label={lessonsText.back} onClick={back} />
        <button class="primary" ref={onward} onClick={forward}>
          {moment === 'predicting' && <Icon name="play" />} {labels[moment]}
        </button>
        <Switch label={lessonsText.everything} value={showsEverything} onChange={setShowsEverything} />
      </div>
    </div>
  );
}

/** The screen may still be loading, or replaying to where the step starts, and its numbers would be kept as "before". */
function isReady(stage: HTMLElement | null, { run }: Step): boolean {
  const has = (selector: string): boolean => Boolean(stage?.querySelector(selector));
  const canPress = !run.press || has(`[data-part="${CSS.escape(run.press)}"]:enabled`);
  return has('.panel') && canPress && !has('[data-part="updates"][aria-busy="true"]');
}

interface QuestionProps {
  step: Step;
  moment: Moment;
  prediction: number | undefined;
  onPredict: (option: number) => void;
}

function Question({ step, moment, prediction, onPredict }: QuestionProps): JSX.Element {
  const isAnswered = moment === 'answered';
  const verdict = prediction === step.answer ? lessonsText.right : lessonsText.wrong;
  return (
    <>
      <fieldset class="lesson-question" disabled={moment !== 'predicting'}>
        <legend>
          <b>{lessonsText.predict}</b> <Prose words={step.question} />
        </legend>
        {step.options.map((option, index) => {
          const isRight = isAnswered && index === step.answer;
          return (
            (!isAnswered || isRight) && (
              <label class={isRight ? 'right' : undefined}>
                <input
                  type="radio"
                  name="prediction"
                  checked={prediction === index}
                  hidden={isRight}
                  onChange={() => onPredict(index)}
                />
                {isRight && <Icon name="check" />}
                <Prose words={option} />
              </label>
            )
          );
        })}
      </fieldset>
      <div aria-live="polite">
        {isAnswered && (
          <p ref={bringIntoView}>
            {prediction !== undefined && <b>{verdict} </b>}
            <Prose words={step.outcome} />
          </p>
        )}
      </div>
    </>
  );
}

function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}
