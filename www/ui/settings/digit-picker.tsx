import type { JSX } from 'preact';
import { useReport } from '../context.ts';
import { settingsText } from '../text/settings.ts';
import type { SettingsEditor } from './setting-field.tsx';

const DIGITS = [...'0123456789'];

/** From all digits, the first one pressed is chosen alone: choosing two takes two presses, not eight. */
export function DigitPicker({ settings, apply }: SettingsEditor): JSX.Element {
  const report = useReport();
  const chosen = settings.digits === 'all' ? [] : [...settings.digits];
  const choose = (digits: string[]): void => void apply({ digits: digits.join('') || 'all' }).catch(report);
  const toggle = (pressed: string): void =>
    choose(DIGITS.filter((digit) => chosen.includes(digit) !== (digit === pressed)));
  return (
    <div class="field digit-picker" role="group" aria-label={settingsText.names.digits} data-part="digits">
      <span class="field-label">{settingsText.names.digits}</span>
      <div class="row">
        <button aria-pressed={chosen.length === 0} onClick={() => choose([])}>
          {settingsText.options.all}
        </button>
        {DIGITS.map((digit) => (
          <button aria-pressed={chosen.includes(digit)} onClick={() => toggle(digit)}>
            {digit}
          </button>
        ))}
      </div>
    </div>
  );
}
