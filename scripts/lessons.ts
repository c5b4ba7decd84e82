// Reads the files in lessons/ as the page does, so that a slip in one fails the build.
import compare from '../www/features/compare/parts.ts';
import inspect from '../www/features/inspect/parts.ts';
import z from '../www/features/finding-z/parts.ts';
import landscape from '../www/features/small-models/parts.ts';
import play from '../www/features/try-it/parts.ts';
import sweep from '../www/features/sweep/parts.ts';
import train from '../www/features/train/parts.ts';
import watch from '../www/features/watch/parts.ts';
import { parseJson, readLesson } from '../www/state/lessons/reading.ts';
import { piecesOf, typeset } from '../www/state/lessons/tex.ts';
import type { Offers } from '../www/state/screen-offer.ts';

export const SCREENS: Offers = { watch, train, inspect, landscape, z, play, compare, sweep };

export function formulasInLesson(json: string): string[] {
  const { title, summary, steps } = readLesson(parseJson(json), SCREENS);
  const ofSteps = steps.flatMap(({ text, question, outcome }) => [
    text,
    question?.words,
    ...(question?.options ?? []),
    outcome,
  ]);
  const pieces = [title, summary, ...ofSteps].flatMap((words) => Object.values<string>(words ?? {})).flatMap(piecesOf);
  return pieces.filter(({ kind }) => kind !== 'text').map(({ kind, source }) => typeset(source, kind === 'block'));
}
