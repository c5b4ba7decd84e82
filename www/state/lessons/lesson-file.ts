// A lesson as a file: plain JSON, or a bundle if its steps name attachments.
import * as v from 'valibot';
import { linkHashOf, listing, piecesIn } from '../../engine/attachments.ts';
import { hashIn, namesIn, titleOf } from '../../engine/link/attachment-names.ts';
import { problemError } from '../../engine/problems.ts';
import { bytesOf, isBundle, readBundle, writeBundle } from '../keeping/bundle.ts';
import type { Offers } from '../screen-offer.ts';
import type { Shelf } from '../shelf.ts';
import type { WrittenLesson } from './lesson.ts';
import { MAX_ATTACHMENTS, MAX_BUNDLE_BYTES, MAX_BYTES } from './limits.ts';
import { fits, parseJson, readLesson } from './reading.ts';
import { checkDraft } from './schema.ts';
import { slipError } from './slips.ts';

const EXTENSION = '.rbm-lesson';
const BUNDLE = {
  key: 'rbm_lab_lesson_bundle',
  version: 1,
  contents: v.object({ lesson: v.unknown(), attached: v.array(listing) }),
  /** Room for the lesson, and for the names of its tables' columns. */
  maxHeaderBytes: 10_000_000,
};

/** The attachments that a lesson's steps name. */
export function namesInLesson({ steps }: WrittenLesson): string[] {
  const links = steps.flatMap(({ link = '', run }) => [link, run?.set ?? '']);
  return [...new Set(links.flatMap((link) => namesIn(Object.fromEntries(new URLSearchParams(link)))))];
}

/** The name counts too, so that a damaged lesson is not taken for data. */
export async function isLessonFile(file: File): Promise<boolean> {
  return /\.json$/i.test(file.name) || file.name.endsWith(EXTENSION) || isBundle(BUNDLE, file);
}

/** The lesson in a file, as it should be kept. Its attachments go on the shelf. Rejects if it has a slip. */
export async function readLessonFile(file: Blob, offers: Offers, shelf: Shelf): Promise<WrittenLesson> {
  const playable = (written: unknown): WrittenLesson => {
    readLesson(written, offers);
    return checkDraft(written);
  };
  if (!(await isBundle(BUNDLE, file))) {
    if (file.size > MAX_BYTES) throw slipError({ kind: 'too-large', most: MAX_BYTES });
    return playable(parseJson(await file.text()));
  }
  checkLimits(file, 0);
  const { contents, pieces } = await readBundle(BUNDLE, file, (fault) =>
    slipError({ kind: fault === 'newer' ? fault : 'damaged' }),
  );
  const { attached } = contents;
  checkLimits(file, attached.length);
  const lesson = playable(contents.lesson);
  const names = namesInLesson(lesson);
  const isNamed = attached.every((listed) => names.map(hashIn).includes(linkHashOf(listed)));
  if (!isNamed || piecesIn(attached).some((piece) => !pieces.has(piece))) throw slipError({ kind: 'damaged' });
  await shelf.tentatively(async () =>
    shelf.take(names, { attached, pieces: await bytesOf(piecesIn(attached), pieces) }),
  );
  return lesson;
}

/** Rejects if an attachment is missing, since a lesson that is handed out has to be whole. */
export async function writeLessonFile(lesson: WrittenLesson, shelf: Shelf): Promise<[extension: string, file: Blob]> {
  const names = namesInLesson(lesson);
  // It is indented for people to read, unless that would make it too large to open.
  const indented = `${JSON.stringify(lesson, undefined, 2)}\n`;
  if (names.length === 0) return ['.json', new Blob([fits(indented) ? indented : JSON.stringify(lesson)])];
  const lacking = await shelf.gather(names);
  if (lacking.length > 0) throw problemError({ code: 'lesson-lacks', names: lacking.map(titleOf).join(', ') });
  const { attached, pieces } = shelf.listed(names.filter(hashIn));
  const blobs = new Map([...pieces].map(([name, bytes]) => [name, new Blob([bytes as BlobPart])]));
  const file = await writeBundle(BUNDLE, { contents: { lesson, attached }, pieces: blobs });
  checkLimits(file, attached.length);
  return [EXTENSION, file];
}

function checkLimits({ size }: Blob, attachments: number): void {
  if (size > MAX_BUNDLE_BYTES || attachments > MAX_ATTACHMENTS)
    throw slipError({ kind: 'too-much-attached', most: MAX_ATTACHMENTS, megabytes: MAX_BUNDLE_BYTES / 1e6 });
}
