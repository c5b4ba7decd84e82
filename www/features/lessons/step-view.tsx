import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Step } from '../../state/lesson.ts';
import { IconButton, useAction } from '../../ui/button.tsx';
import { usePage, useParams } from '../../ui/context.ts';
import { Switch } from '../../ui/fields.tsx';
import { Icon } from '../../ui/icon.tsx';
import { LESSONS, type ListedLesson } from './catalogue.ts';
import { LessonLink, openLesson, PLACE } from './place.tsx';
import { Prose } from './prose.tsx';
import { Stage, type Moment } from './stage.tsx';
import { lessonsText } from './text.ts';

export function StepView({ lesson, index }: { lesson: ListedLesson; index: number }): JSX.Element {
  const [page, place] = [usePage(), useParams(PLACE)];
  const step = lesson.steps[index] as Step;
  const [moment, setMoment] = useState<Moment>('predicting');
  const [prediction, setPrediction] = useState<number>();
  const [showsEverything, setShowsEverything] = useState(false);
  /** Going back from a step that has been run sets it up anew. */
  const [attempt, setAttempt] = useState(0);
  const onward = useRef<HTMLButtonElement>(null);

  useLayoutEffect(() => {
    scrollTo(0, 0);
    // The button that led here has gone, and the keyboard would start again from the top bar.
    if (!onward.current?.closest('body')?.matches(':focus-within')) onward.current?.focus({ preventScroll: true });
  }, []);
  useLayoutEffect(() => {
    page.focus.spotlight.value = showsEverything ? { point: step.point } : step;
    return () => (page.focus.spotlight.value = undefined);
  }, [showsEverything]);

  const following = LESSONS[lesson.number];
  const isLastStep = index === lesson.steps.length - 1;
  const forward = (): void => {
    // A vote is disabled from here on, and a disabled control that keeps the focus swallows keys in Firefox.
    onward.current?.focus({ preventScroll: true });
    if (moment !== 'answered') setMoment(moment === 'predicting' ? 'watching' : 'answered');
    else if (isLastStep) openLesson(page, following?.name ?? '');
    else place.step.value = index + 2;
  };
  const back = (): void => {
    const previous = LESSONS[lesson.number - 2];
    if (moment !== 'predicting') {
      setAttempt(attempt + 1);
      setMoment('predicting');
    } else if (index > 0) place.step.value = index;
    else openLesson(page, previous?.name ?? '', previous?.steps.length);
  };
  useAction('forward', forward);
  useAction('back', back);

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
          <LessonLink name="">{lessonsText.all}</LessonLink>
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
      <Stage key={attempt} step={step} seed={place.seed.value} moment={moment} />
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
