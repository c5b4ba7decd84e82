// A panel in someone's slides or notes: live in a frame, or recorded.
import type { JSX, RefObject } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { useSurroundings } from './context.ts';
import { CopyField } from './copy-field.tsx';
import { Switch } from './fields.tsx';
import { Icon } from './icon.tsx';
import { LeftOutOfLink } from './left-out.tsx';
import { closeSheetOf, Popover } from './popover.tsx';
import { slidesText as text } from './text/slides.ts';

interface SlidesProps {
  part: string;
  title: string;
  panel: RefObject<HTMLElement | null>;
}

const CONTROLS = ['play', 'reset', 'updates', 'steps'];

export function SlidesMenu(props: SlidesProps): JSX.Element {
  return (
    <Popover
      part="slides"
      label={text.menu(props.title)}
      buttonClass="quiet picture-button slides-button"
      button={<Icon name="film" />}
    >
      <Sheet {...props} />
    </Popover>
  );
}

function Sheet({ part, title, panel }: SlidesProps): JSX.Element {
  const { page, workspace, shell } = useSurroundings();
  const [hasControls, setControls] = useState(true);
  const code = useMemo(() => {
    const { parts = [], actions = [] } = page.offers[page.route.peek().screen] ?? {};
    const controls = hasControls ? CONTROLS.filter((name) => [...parts, ...actions].includes(name)) : [];
    const link = shell.address.base + (page.hashToShare(true, [part, ...controls]) ?? '');
    const name = title.replaceAll('&', '&amp;').replaceAll('"', '&quot;');
    return `<iframe src="${link}" title="${name}" width="960" height="540" style="border: 0; max-width: 100%"></iframe>`;
  }, [hasControls]);
  const record = ({ currentTarget }: MouseEvent): void => {
    closeSheetOf(currentTarget);
    shell.record(panel.current as HTMLElement);
  };
  return (
    <div class="stack">
      <p>{text.live}</p>
      <CopyField text={code} label={text.code} button={text.copyCode} />
      <LeftOutOfLink />
      {!shell.address.isHosted && <p class="note">{text.besideFile(shell.address.base)}</p>}
      {shell.address.isTrimmed && <p class="note">{text.trimmed}</p>}
      <Switch label={text.withControls} value={hasControls} onChange={setControls} />
      {workspace.timeline.value && (
        <button onClick={record}>
          <Icon name="film" /> {text.record}
        </button>
      )}
    </div>
  );
}
