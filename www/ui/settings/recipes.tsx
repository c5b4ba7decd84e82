import './recipes.css';
import type { JSX } from 'preact';
import { useReport } from '../context.ts';
import { closeSheetOf, Popover } from '../popover.tsx';
import { recipesText } from '../text/recipes.ts';

/** The presets, each of which starts a new run with the present seed. */
export function Recipes({ follow }: { follow: (preset: string) => Promise<unknown> }): JSX.Element {
  const report = useReport();
  const choose = (preset: string, button: HTMLElement): void => {
    closeSheetOf(button);
    follow(preset).catch(report);
  };
  return (
    <Popover part="recipes" label={recipesText.title} button={recipesText.title}>
      <div class="recipes stack">
        {Object.entries(recipesText.presets).map(([preset, { name, about }]) => (
          <button onClick={(event) => choose(preset, event.currentTarget)}>
            <b>{name}</b>
            {about}
          </button>
        ))}
        <p class="note">{recipesText.replaces}</p>
      </div>
    </Popover>
  );
}
