import './recipes.css';
import type { JSX } from 'preact';
import { resolveSettings } from '#engine';
import { recipesText } from '../text/recipes.ts';
import { report } from '../../state/notices.ts';
import { paceChoice, settings, start } from '../../state/session.ts';
import { Icon } from '../icon.tsx';
import { Popover } from '../popover.tsx';

function follow(preset: string, button: HTMLElement): void {
  button.closest<HTMLElement>('[popover]')?.hidePopover();
  const recipe = resolveSettings({ seed: settings.value.seed }, preset);
  // Its stated time is that of full speed.
  if (recipe.fadeTo > 0) paceChoice.value = 'max';
  start({ settings: recipe, changes: [] }, true).catch(report);
}

/** The presets, each of which starts a new run with the present seed. */
export function Recipes(): JSX.Element {
  return (
    <Popover part="recipes" label={recipesText.title} button={<Icon name="cup" />}>
      <div class="recipes stack">
        {Object.entries(recipesText.presets).map(([preset, { name, about }]) => (
          <button onClick={(event) => follow(preset, event.currentTarget)}>
            <b>{name}</b>
            {about}
          </button>
        ))}
        <p class="note">{recipesText.replaces}</p>
      </div>
    </Popover>
  );
}
