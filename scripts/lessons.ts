// Checks and typesets the files in lessons/, so that a teacher's slip fails the build with its place named.
import type { Plugin } from 'vite';
import compare from '../www/features/compare/parts.ts';
import inspect from '../www/features/inspect/parts.ts';
import landscape from '../www/features/landscape/parts.ts';
import play from '../www/features/play/parts.ts';
import train from '../www/features/train/parts.ts';
import watch from '../www/features/watch/parts.ts';
import type { Lesson, Step, Words } from '../www/state/lesson.ts';
import type { ScreenOffer } from '../www/state/screen-offer.ts';
import { typeset } from './typeset.ts';

export const SCREENS: Record<string, ScreenOffer | undefined> = { watch, train, inspect, landscape, play, compare };

function need(condition: unknown, message: string): asserts condition {
  if (!condition) throw new Error(message);
}

function toMarkup(text: string): string {
  const parts = text.split(/(\$\$[^$]+\$\$|\$[^$]+\$)/);
  const convert = (part: string, index: number): string => {
    if (part.startsWith('$$')) return `<span class="formula block">${typeset(part.slice(2, -2))}</span>`;
    if (index % 2 === 1) return typeset(part.slice(1, -1));
    return part
      .replaceAll('&', '&amp;')
      .replaceAll('<', '&lt;')
      .replace(/\*\*(.+?)\*\*/g, '<b>$1</b>');
  };
  return parts.map(convert).join('');
}

function buildWords(words: Words<string> | undefined, place: string): Words<string> {
  need(words?.en && words['zh-CN'], `${place} needs words under "en" and under "zh-CN"`);
  return { en: toMarkup(words.en), 'zh-CN': toMarkup(words['zh-CN']) };
}

function buildStep(step: Step<string>, place: string): Step<string> {
  const { screen, link, show, point, hide = [], withhold = [], options, answer, run } = step;
  const offer = SCREENS[screen];
  need(offer, `${place}: there is no screen "${screen}"`);
  need(typeof link === 'string', `${place} needs a "link"`);
  need(Array.isArray(show) && Array.isArray(point), `${place} needs the lists "show" and "point"`);
  need(Array.isArray(hide) && Array.isArray(withhold), `${place}: "hide" and "withhold" must be lists`);
  need(Array.isArray(options) && options[answer], `${place}: "answer" must be the number of an option, from 0`);
  need(run?.set ?? run?.press, `${place}: "run" needs "set" or "press"`);
  const check = (field: string, wanted: string[], offered: string[]): void => {
    const unknown = wanted.find((name) => !offered.includes(name));
    need(unknown === undefined, `${place}, "${field}": the screen ${screen} has no "${unknown}"; see its parts.ts`);
  };
  const parts = [...offer.parts, ...offer.actions];
  for (const [field, wanted] of Object.entries({ show, point })) check(field, wanted, parts);
  for (const [field, wanted] of Object.entries({ hide, withhold }))
    check(field, wanted, [...parts, ...(offer.layers ?? [])]);
  check('press', run.press ? [run.press] : [], offer.actions);
  return {
    ...step,
    text: buildWords(step.text, `${place}, "text",`),
    question: buildWords(step.question, `${place}, "question",`),
    options: options.map((option, index) => buildWords(option, `${place}, option ${index},`)),
    outcome: buildWords(step.outcome, `${place}, "outcome",`),
  };
}

export function buildLesson({ title, summary, steps }: Lesson<string>): Lesson<string> {
  need(Array.isArray(steps) && steps.length > 0, 'a lesson needs "steps"');
  return {
    title: buildWords(title, '"title"'),
    summary: buildWords(summary, '"summary"'),
    steps: steps.map((step, index) => buildStep(step, `step ${index + 1}`)),
  };
}

export function formulasInLesson(json: string): string[] {
  const built = buildLesson(JSON.parse(json) as Lesson<string>);
  const ofSteps = built.steps.flatMap(({ text, question, options, outcome }) => [text, question, ...options, outcome]);
  const markup = [built.title, built.summary, ...ofSteps].flatMap((words) => Object.values(words)).join('');
  return markup.match(/<math.*?<\/math>/gs) ?? [];
}

export function lessonBuilding(): Plugin {
  return {
    name: 'lessons',
    enforce: 'pre',
    transform: (code, id) =>
      /\/lessons\/[^/]+\.json$/.test(id) ? JSON.stringify(buildLesson(JSON.parse(code) as Lesson<string>)) : undefined,
  };
}
