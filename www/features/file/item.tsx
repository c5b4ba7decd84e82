import type { JSX } from 'preact';
import { useReport } from '../../ui/context.ts';
import { Icon, type IconName } from '../../ui/icon.tsx';
import { closeSheetOf } from '../../ui/popover.tsx';

interface Face {
  icon: IconName;
  /** Its name, and a line about it. */
  words: string[];
}

export function Item({ act, ...face }: Face & { act: () => Promise<void> | void }): JSX.Element {
  const report = useReport();
  return (
    <button
      class="menu-item"
      onClick={(event) => {
        closeSheetOf(event.currentTarget);
        act()?.catch(report);
      }}
    >
      <ItemFace {...face} />
    </button>
  );
}

export function ItemFace({ icon, words: [name, about] }: Face): JSX.Element {
  return (
    <>
      <Icon name={icon} />
      <span>
        {name} <span class="note">{about}</span>
      </span>
    </>
  );
}
