// A teacher's own lesson, as a form. Every keystroke is kept.
import './editor.css';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { titleOf } from '../../../engine/link/attachment-names.ts';
import { namesInLesson, writeLessonFile } from '../../../state/lessons/lesson-file.ts';
import type { WrittenLesson, WrittenStep } from '../../../state/lessons/lesson.ts';
import type { KeptLesson } from '../../../state/lessons/library.ts';
import { mistypeIn } from '../../../state/lessons/mistypes.ts';
import { readLesson } from '../../../state/lessons/reading.ts';
import type { Offers } from '../../../state/screen-offer.ts';
import { useSurroundings } from '../../../ui/context.ts';
import { Icon } from '../../../ui/icon.tsx';
import { attachmentsText } from '../../../ui/text/attachments.ts';
import { LessonLink } from '../lesson-link.tsx';
import { describeSlip } from '../slip.ts';
import { lessonsText } from '../text.ts';
import { StepForm, Typed } from './step-form.tsx';
import { editorText as text } from './text.ts';
import { inOneLanguage, rewritten } from './words.ts';

export function Editor({ kept }: { kept: KeptLesson }): JSX.Element {
  const { page, shell } = useSurroundings();
  const [{ name, written }, { library, notices }] = [kept, page];
  const change = (changes: Partial<WrittenLesson>): void => library.change(name, { ...written, ...changes });
  const { steps } = written;
  const removeStep = (step: WrittenStep, index: number): void => {
    change({ steps: steps.toSpliced(index, 1) });
    const undo = (): void => {
      const now = library.find(name)?.written ?? written;
      library.change(name, { ...now, steps: now.steps.toSpliced(index, 0, step) });
    };
    notices.show({ code: 'removed', undo });
  };
  const remove = (): void => {
    page.openLesson('');
    library.remove(kept);
  };
  const slip = slipIn(written, page.offers);
  const fileName =
    inOneLanguage(written.title)
      .replace(/[^\p{L}\p{N}]+/gu, '-')
      .replace(/^-|-$/g, '')
      .slice(0, 60) || 'lesson';
  const names = namesInLesson(written);
  // A link that is pasted into a step may name what only a kept run has. On the shelf, the next edit attaches it.
  useLayoutEffect(() => void page.shelf.gather(names).catch(notices.report), [String(names)]);
  const save = async (): Promise<void> => {
    const [extension, file] = await writeLessonFile(written, page.shelf);
    shell.download([fileName + extension, file]);
  };
  const handOut = async (): Promise<void> => shell.download([`${fileName}.html`, await shell.bakeLesson(written)]);
  return (
    <div class="lesson-editor">
      <p class="note">
        <LessonLink name="">{lessonsText.all}</LessonLink>
      </p>
      <Typed
        label={text.title}
        value={inOneLanguage(written.title)}
        onInput={(typed) => change({ title: rewritten(written.title, typed) })}
      />
      <div class="row">
        <button class="primary" disabled={slip !== undefined} onClick={() => page.openLesson(name)}>
          <Icon name="play" /> {text.tryIt}
        </button>
        <button disabled={slip !== undefined} onClick={() => void page.unsettled.track(save()).catch(notices.report)}>
          <Icon name="download" /> {text.save}
        </button>
        <button
          disabled={slip !== undefined}
          onClick={() => void page.unsettled.track(handOut()).catch(notices.report)}
        >
          <Icon name="download" /> {text.handOut}
        </button>
        <button onClick={remove}>
          <Icon name="close" /> {text.remove}
        </button>
      </div>
      {names.length > 0 && <p class="note">{attachmentsText.inLesson(names.map(titleOf))}</p>}
      {slip !== undefined && steps.length > 0 && (
        <p class="slip" role="status">
          {describeSlip(slip)}
        </p>
      )}
      {steps.map((step, index) => (
        <StepForm
          key={`${index} of ${steps.length}`}
          step={step}
          number={index + 1}
          onChange={(changes) => change({ steps: steps.with(index, { ...step, ...changes }) })}
          onTry={slip === undefined ? () => page.openLesson(name, index + 1) : undefined}
          onUp={
            index > 0 ? () => change({ steps: steps.toSpliced(index, 1).toSpliced(index - 1, 0, step) }) : undefined
          }
          onRemove={() => removeStep(step, index)}
        />
      ))}
      <p>{text.howTo}</p>
    </div>
  );
}

function slipIn(written: WrittenLesson, offers: Offers): unknown {
  try {
    return mistypeIn(readLesson(written, offers).steps, offers);
  } catch (error) {
    return error;
  }
}
