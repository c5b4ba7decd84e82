import './panel.css';
import type { ComponentChildren, JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { IconButton } from './button.tsx';
import { useSurroundings } from './context.ts';
import { Formula } from './formula.tsx';
import { underlined } from './glossary/underlined.tsx';
import { Icon } from './icon.tsx';
import { Popover } from './popover.tsx';
import { SlidesMenu } from './slides-menu.tsx';
import { shellText } from './text/shell.ts';

export interface PanelWords {
  title: string;
  /** One plain line. */
  caption: string;
  /** These are one click away: formulas, each on a line of its own, and then paragraphs. */
  math?: MathMl | (MathMl | false)[];
  explanation?: string | (string | false)[];
}

interface PanelProps extends PanelWords {
  /** Its `data-part`, by which a lesson or a link points at it or hides it. */
  part: string;
  /** Shown in the title's place, for a title that is a formula or a set of tabs. */
  heading?: ComponentChildren;
  /** Small controls beside the title. */
  tools?: ComponentChildren;
  tone?: 'data' | 'fantasy';
  class?: string;
  children: ComponentChildren;
}

export function Panel(props: PanelProps): JSX.Element {
  const { part, title, heading, caption, math, explanation, tools, tone, children } = props;
  const { page, workspace, shell } = useSurroundings();
  const { enlarged, isOffered } = page.focus;
  const panel = useRef<HTMLElement>(null);
  const shownCaption = useMemo(() => underlined(caption), [caption]);
  const isEnlarged = enlarged.value === part;
  if (!isOffered(part)) return <span class="absent-panel" hidden />;
  if (enlarged.value && !isEnlarged) return <section class="panel" data-part={part} hidden />;
  return (
    <section
      ref={panel}
      class={`panel ${props.class ?? ''} ${isEnlarged ? 'enlarged' : ''}`}
      data-part={part}
      data-tone={tone}
      aria-label={title}
    >
      <header>
        {heading ?? <h2>{title}</h2>}
        <div class="panel-tools">
          {tools}
          {(math ?? explanation) && (
            <Popover label={shellText.formula(title)} buttonClass="quiet" button={<Icon name="formula" />}>
              <div class="stack">
                {[math].flat().map((line) => line && <Formula block math={line} />)}
                {[explanation].flat().map((paragraph) => paragraph && <p>{paragraph}</p>)}
              </div>
            </Popover>
          )}
          {!workspace.isLesson && <SlidesMenu part={part} title={title} panel={panel} />}
          <IconButton
            class="quiet picture-button"
            data-part="picture"
            icon="download"
            label={shellText.picture(title)}
            onClick={() => void shell.savePicture(panel.current as HTMLElement).catch(page.notices.report)}
          />
          <IconButton
            class="quiet enlarge"
            icon={isEnlarged ? 'close' : 'enlarge'}
            label={isEnlarged ? shellText.shrink : shellText.enlarge(title)}
            onClick={() => (enlarged.value = isEnlarged ? undefined : part)}
          />
        </div>
        <p class="note" data-part="caption">
          {shownCaption}
        </p>
      </header>
      <div class="panel-body">{children}</div>
    </section>
  );
}
