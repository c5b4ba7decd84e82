// A copy of the offline file that has a teacher's lesson in it.
import { OFFLINE_FILE } from '../engine/link/public-address.ts';
import { problemError } from '../engine/problems.ts';
import { namesInLesson, readLessonFile, writeLessonFile } from '../state/lessons/lesson-file.ts';
import type { WrittenLesson } from '../state/lessons/lesson.ts';
import { checkDraft } from '../state/lessons/schema.ts';
import type { Page } from '../state/page.ts';
import { fromBase64, SETUP_HOLDER } from './baked-setup.ts';
import type { OfflineFile } from './offline-file.ts';
import { besidePage } from './outwards.ts';

/** The ids of the elements that hold the lesson as JSON and, if it has attachments, its whole file in base 64. */
const HOLDERS = { lesson: 'baked-lesson', file: 'baked-lesson-file' };

export function bakedLesson(): WrittenLesson | undefined {
  const text = document.getElementById(HOLDERS.lesson)?.textContent;
  return text ? checkDraft(JSON.parse(text)) : undefined;
}

/** Puts the lesson's attachments on the shelf. */
export async function unpackBakedFile({ offers, shelf }: Page): Promise<void> {
  const text = document.getElementById(HOLDERS.file)?.textContent;
  if (text) await readLessonFile(await fromBase64(text), offers, shelf);
}

export async function bakeLesson(
  lesson: WrittenLesson,
  { shelf }: Page,
  offline: OfflineFile | undefined,
): Promise<Blob> {
  const root = (offline?.untouched.cloneNode(true) as HTMLElement | undefined) ?? (await fetchOfflineFile());
  const hold = (id: string, textContent: string): void => {
    root.querySelector(`#${id}`)?.remove();
    root
      .querySelector('body')
      ?.append(Object.assign(document.createElement('script'), { id, type: 'text/plain', textContent }));
  };
  // A notebook's model and data are handed out only if the lesson names them.
  root.querySelector(`#${SETUP_HOLDER}`)?.remove();
  // With no < in it, nothing in the lesson can end the element that holds it.
  hold(HOLDERS.lesson, JSON.stringify(lesson).replaceAll('<', '\\u003c'));
  hold(HOLDERS.file, namesInLesson(lesson).length > 0 ? await inBase64((await writeLessonFile(lesson, shelf))[1]) : '');
  return new Blob(['<!doctype html>\n', root.outerHTML], { type: 'text/html' });
}

function inBase64(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).replace(/^.*?,/, ''));
    reader.onerror = () => reject(reader.error ?? new Error('the lesson could not be read'));
    reader.readAsDataURL(file);
  });
}

async function fetchOfflineFile(): Promise<HTMLElement> {
  const failed = (reason: string): never => {
    throw problemError({ code: 'download-failed', name: OFFLINE_FILE, reason });
  };
  const response = await fetch(besidePage(OFFLINE_FILE)).catch(({ message }: Error) => failed(message));
  if (!response.ok) failed(`HTTP ${response.status}`);
  return new DOMParser().parseFromString(await response.text(), 'text/html').documentElement;
}
