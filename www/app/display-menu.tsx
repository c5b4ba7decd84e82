import type { JSX } from 'preact';
import { PAGE_SCOPE } from '../engine/link/scope.ts';
import { DISPLAY_PARAMS } from '../state/page.ts';
import { useParams, useWorkspace } from '../ui/context.ts';
import { Choice } from '../ui/fields.tsx';
import { Icon } from '../ui/icon.tsx';
import { Popover } from '../ui/popover.tsx';
import { language } from '../ui/text/language.ts';
import { shellText } from '../ui/text/shell.ts';
import { PresenterKeys } from './presenter.tsx';

export function DisplayMenu(): JSX.Element {
  const { theme } = useParams(DISPLAY_PARAMS);
  const { link } = useWorkspace();
  return (
    <Popover label={shellText.menu} button={<Icon name="menu" />}>
      <div class="stack">
        <Choice
          label={shellText.language}
          showLabel
          options={{ en: 'English', 'zh-CN': '简体中文' }}
          value={language.value}
          onChange={(lang) => link.set(PAGE_SCOPE, { lang })}
        />
        <Choice
          label={shellText.theme}
          showLabel
          options={shellText.themes}
          value={theme.value}
          onChange={(chosen) => (theme.value = chosen)}
        />
        <PresenterKeys />
        <p class="note">{shellText.about}</p>
        <p class="note">{shellText.credit}</p>
      </div>
    </Popover>
  );
}
