import { batch } from '@preact/signals';
import { linkParam } from '../../state/link-param.ts';
import { goTo } from '../../state/link.ts';

const SCOPE = 'lessons';

/** Counted from 1. */
export const stepNumber = linkParam(SCOPE, 'step', 1, { kind: 'whole', min: 1, max: 99 });
export const seed = linkParam(SCOPE, 'seed', 1, { kind: 'whole', min: 0, max: 2 ** 32 - 1 });

/** The empty name is the list of lessons. */
export function openLesson(name: string, step = 1): void {
  batch(() => {
    goTo(SCOPE, name);
    stepNumber.value = step;
  });
}

export function linkTo(name: string): { href: string; onClick: (event: MouseEvent) => void } {
  return {
    href: `#/${SCOPE}${name && `/${name}`}`,
    onClick(event) {
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      openLesson(name);
    },
  };
}
