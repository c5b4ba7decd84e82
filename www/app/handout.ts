// A copy of the offline file that has a teacher's lesson in it.
import { OFFLINE_FILE } from '../engine/link/public-address.ts';
import { problemError } from '../engine/problems.ts';
import type { WrittenLesson } from '../state/lessons/lesson.ts';
import type { OfflineFile } from './offline-file.ts';
import { besidePage } from './outwards.ts';

const HOLDER = 'baked-lesson';

export function bakedLesson(): WrittenLesson | undefined {
  const text = document.getElementById(HOLDER)?.textContent;
  return text ? (JSON.parse(text) as WrittenLesson) : undefined;
}

export async function bakeLesson(lesson: WrittenLesson, offline: OfflineFile | undefined): Promise<Blob> {
  const root = (offline?.untouched.cloneNode(true) as HTMLElement | undefined) ?? (await fetchOfflineFile());
  root.querySelector(`#${HOLDER}`)?.remove();
  // With no < in it, nothing in the lesson can end the element that holds it.
  const textContent = JSON.stringify(lesson).replaceAll('<', '\\u003c');
  root
    .querySelector('body')
    ?.append(Object.assign(document.createElement('script'), { id: HOLDER, type: 'application/json', textContent }));
  return new Blob(['<!doctype html>\n', root.outerHTML], { type: 'text/html' });
}

async function fetchOfflineFile(): Promise<HTMLElement> {
  const failed = (reason: string): never => {
    throw problemError({ code: 'download-failed', name: OFFLINE_FILE, reason });
  };
  const response = await fetch(besidePage(OFFLINE_FILE)).catch(({ message }: Error) => failed(message));
  if (!response.ok) failed(`HTTP ${response.status}`);
  return new DOMParser().parseFromString(await response.text(), 'text/html').documentElement;
}
