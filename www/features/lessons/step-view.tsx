import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Question, Step } from '../../state/lessons/lesson.ts';
import { hasNextLine } from '../../state/lessons/step.ts';
import { IconButton, useAction } from '../../ui/button.tsx';
import { usePage, useParams } from '../../ui/context.ts';
import { Switch } from '../../ui/fields.tsx';
import { Icon } from '../../ui/icon.tsx';
import type { ListedLesson } from './catalogue.ts';
import { LessonLink } from './lesson-link.tsx';
import { PLACE } from './params.ts';
import { markDone } from './progress.ts';
import { Prose } from './prose.tsx';
import { StepScreen, type Moment } from './step-screen.tsx';
import { lessonsText } from './text.ts';

interface StepViewProps {
  lesson: ListedLesson;
  index: number;
  /** The lessons that it leads on to and back to, with itself among them. */
  course: ListedLesson[];
  onEdit: (() => void) | undefined;
}

export function StepView({ lesson, index, course, onEdit }: StepViewProps): JSX.Element {
  const [page, place] = [usePage(), useParams(PLACE)];
  const step = lesson.steps[index] as Step;
  const [moment, setMoment] = useState<Moment>('predicting');
  const [clicks, setClicks] = useState(0);
  const [prediction, setPrediction] = useState<number>();
  const [showsEverything, setShowsEverything] = useState(false);
  /** Going back from a step that has been run sets it up anew. */
  const [attempt, setAttempt] = useState(0);
  const onward = useRef<HTMLButtonElement>(null);

  useLayoutEffect(() => {
    scrollTo(0, 0);
    // This notice goes by itself after a while, and the lesson's buttons would then jump from under the pointer.
    const passing = page.notices.find('replaced-run');
    if (passing) page.notices.dismiss(passing);
    // The button that led here has gone, and the keyboard would start again from the top bar.
    if (!onward.current?.closest('body')?.matches(':focus-within')) onward.current?.focus({ preventScroll: true });
  }, []);
  useLayoutEffect(() => {
    page.focus.spotlight.value = showsEverything ? { point: step.point } : step;
    return () => (page.focus.spotlight.value = undefined);
  }, [showsEverything]);

  const [previous, following] = [-1, 1].map((move) => course[course.indexOf(lesson) + move]);
  const isLastStep = index === lesson.steps.length - 1;
  const next = nextMove(step, moment, clicks, hasNextLine(step, page.lessonWorkspace.value));
  useLayoutEffect(() => {
    if (next === 'leave' && lesson.number !== undefined) void page.unsettled.track(markDone(page.store, lesson, index));
  }, [next]);
  const forward = (): void => {
    // A vote is disabled from here on, and a disabled control that keeps the focus swallows keys in Firefox.
    onward.current?.focus({ preventScroll: true });
    if (next === 'leave')
      return isLastStep ? page.openLesson(following?.name ?? '') : void (place.step.value = index + 2);
    setMoment(next === 'reveal' ? 'answered' : 'watching');
    if (next === 'click') setClicks(clicks + 1);
  };
  const back = (): void => {
    if (moment === 'answered' && clicks > 0) setMoment('watching');
    else if (clicks > 1) setClicks(clicks - 1);
    else if (moment !== 'predicting') {
      setAttempt(attempt + 1);
      setMoment('predicting');
      setClicks(0);
    } else if (index > 0) place.step.value = index;
    else page.openLesson(previous?.name ?? '', previous?.steps.length);
  };
  useAction('forward', forward);
  useAction('back', back);

  const afterLesson = following ? lessonsText.nextLesson : lessonsText.all;
  const labels = {
    run: lessonsText.run,
    click: lessonsText.nextLine,
    reveal: lessonsText.reveal,
    leave: isLastStep ? afterLesson : lessonsText.next,
  };
  const name = lesson.number === undefined ? undefined : lessonsText.lesson(lesson.number);
  const position = [name, lessonsText.step(index + 1, lesson.steps.length)].filter(Boolean).join(' · ');
  return (
    <div class={showsEverything ? 'lesson' : 'lesson narrowed'}>
      <section class="lesson-card" aria-label={position} tabIndex={0}>
        <p class="note row">
          <LessonLink name="">{lessonsText.all}</LessonLink>
          {position}
          {onEdit && <button onClick={onEdit}>{lessonsText.edit}</button>}
        </p>
        <h2>
          <Prose words={lesson.title} isPlain />
        </h2>
        {step.text && (
          <p>
            <Prose words={step.text} />
          </p>
        )}
        {step.question && (
          <Vote question={step.question} moment={moment} prediction={prediction} onPredict={setPrediction} />
        )}
        <div aria-live="polite">{moment === 'answered' && <Outcome step={step} prediction={prediction} />}</div>
      </section>
      <StepScreen key={attempt} step={step} seed={place.seed.value} moment={moment} clicks={clicks} />
      <div class="lesson-actions">
        <IconButton icon="left" label={lessonsText.back} onClick={back} />
        <button class="primary" ref={onward} onClick={forward}>
          {next === 'run' && <Icon name="play" />} {labels[next]}
        </button>
        <Switch label={lessonsText.everything} value={showsEverything} onChange={setShowsEverything} />
      </div>
    </div>
  );
}

/** What the main button does now. A step passes over whatever it does not have. */
function nextMove(
  { run, question, outcome }: Step,
  moment: Moment,
  clicks: number,
  hasLine: boolean,
): 'run' | 'click' | 'reveal' | 'leave' {
  if (clicks < (run?.clicks ?? 0)) return 'click';
  if (moment === 'predicting' && run) return 'run';
  if (moment !== 'answered' && hasLine) return 'click';
  return moment !== 'answered' && (outcome ?? question?.answer !== undefined) ? 'reveal' : 'leave';
}

interface VoteProps {
  question: Question;
  moment: Moment;
  prediction: number | undefined;
  onPredict: (option: number) => void;
}

function Vote({ question: { words, options, answer }, moment, prediction, onPredict }: VoteProps): JSX.Element {
  const isAnswered = moment === 'answered' && answer !== undefined;
  return (
    <fieldset class="lesson-question" disabled={moment !== 'predicting'}>
      <legend>
        <b>{lessonsText.predict}</b> <Prose words={words} />
      </legend>
      {options.map((option, index) => {
        const isRight = isAnswered && index === answer;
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
              <Prose words={option} isPlain />
            </label>
          )
        );
      })}
    </fieldset>
  );
}

function Outcome({
  step: { question, outcome },
  prediction,
}: {
  step: Step;
  prediction: number | undefined;
}): JSX.Element {
  const isJudged = prediction !== undefined && question?.answer !== undefined;
  return (
    <p ref={bringIntoView}>
      {isJudged && <b>{prediction === question.answer ? lessonsText.right : lessonsText.wrong} </b>}
      {outcome && <Prose words={outcome} />}
    </p>
  );
}

function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}
