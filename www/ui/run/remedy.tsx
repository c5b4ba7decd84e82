import './remedy.css';
import type { JSX } from 'preact';
import type { Remedy, SettingsInput } from '#engine';
import { Button } from '../button.tsx';
import { useReport } from '../context.ts';
import { describeSetting, settingsText } from '../text/settings.ts';

interface RemedyProps {
  remedy: Remedy;
  restart: (changes: SettingsInput) => Promise<unknown>;
}

/** Says which settings to change, and starts a new run with them. */
export function RemedyButton({ remedy, restart }: RemedyProps): JSX.Element {
  const report = useReport();
  return (
    <Button class="primary remedy" part="remedy" onClick={() => void restart(Object.fromEntries(remedy)).catch(report)}>
      {settingsText.startAgain(remedy.map(([name, value]) => describeChange(name, value)))}
    </Button>
  );
}

/** Alone, "exact" would not be seen to be a method. */
function describeChange(name: string, value: string): string {
  return `${name === 'method' ? `${settingsText.names.method} ` : ''}${describeSetting(name, value)}`;
}
