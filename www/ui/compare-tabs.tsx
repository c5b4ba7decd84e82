import './compare-tabs.css';
import type { JSX } from 'preact';
import { useSurroundings } from './context.ts';
import { Choice } from './fields.tsx';
import { shellText } from './text/shell.ts';

/** The two ways to compare runs share one place in the navigation. */
export function CompareTabs(): JSX.Element | null {
  const { page, workspace } = useSurroundings();
  if (workspace.isLesson) return null;
  const present = page.route.value.screen === 'sweep' ? 'sweep' : 'compare';
  return (
    <div class="compare-tabs">
      <Choice
        look="tabs"
        part="view"
        label={shellText.screens.compare}
        options={shellText.comparisons}
        value={present}
        onChange={(screen) => page.goTo(screen)}
      />
    </div>
  );
}
