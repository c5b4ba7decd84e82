import { createPortal, type JSX } from 'preact';
import { useState } from 'preact/hooks';
import { PAGE_SCOPE } from '../engine/link/scope.ts';
import { DISPLAY_PARAMS } from '../state/page.ts';
import { useParams, useWorkspace } from '../ui/context.ts';
import { Choice } from '../ui/fields.tsx';
import { glossaryText } from '../ui/glossary/text.ts';
import { Icon } from '../ui/icon.tsx';
import { closeSheetOf, Popover } from '../ui/popover.tsx';
import { language } from '../ui/text/language.ts';
import { shellText } from '../ui/text/shell.ts';
import { GlossaryDialog } from './glossary/glossary-dialog.tsx';
import { PresenterKeys } from './presenter.tsx';

export function DisplayMenu(): JSX.Element {
  const { theme } = useParams(DISPLAY_PARAMS);
  const { link } = useWorkspace();
  const [showsGlossary, setShowsGlossary] = useState(false);
  const openGlossary = ({ currentTarget }: MouseEvent): void => {
    closeSheetOf(currentTarget);
    setShowsGlossary(true);
  };
  return (
    <>
      <Popover label={shellText.menu} button={<Icon name="menu" />}>
        <div class="stack">
          <button onClick={openGlossary}>{glossaryText.title}</button>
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
      {showsGlossary && createPortal(<GlossaryDialog onClose={() => setShowsGlossary(false)} />, document.body)}
    </>
  );
}
