import type { JSX } from 'preact';
import { chooseLanguage, language } from '../ui/text/language.ts';
import { shellText } from '../ui/text/shell.ts';
import { themeChoice } from '../state/appearance.ts';
import { Choice } from '../ui/fields.tsx';
import { Icon } from '../ui/icon.tsx';
import { Popover } from '../ui/popover.tsx';
import { PresenterKeys } from './presenter.tsx';

export function DisplayMenu(): JSX.Element {
  return (
    <Popover label={shellText.menu} button={<Icon name="menu" />}>
      <div class="stack">
        <Choice
          label={shellText.language}
          showLabel
          options={{ en: 'English', 'zh-CN': '简体中文' }}
          value={language.value}
          onChange={chooseLanguage}
        />
        <Choice
          label={shellText.theme}
          showLabel
          options={shellText.themes}
          value={themeChoice.value}
          onChange={(theme) => (themeChoice.value = theme)}
        />
        <PresenterKeys />
        <p class="note">{shellText.about}</p>
        <p class="note">{shellText.credit}</p>
      </div>
    </Popover>
  );
}
