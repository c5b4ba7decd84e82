import './panel.css';
import type { ComponentChildren, JSX } from 'preact';
import { shellText } from '../locales/shell.ts';
import { Icon } from './icon.tsx';
import { Popover } from './popover.tsx';

interface PanelProps {
  /** Its `data-part`, by which a lesson or a link points at it or hides it. */
  part: string;
  title: string;
  /** Shown in the title's place, for a title that is a formula or a set of tabs. */
  heading?: ComponentChildren;
  /** One plain line. */
  caption: string;
  /** The mathematics, one click away. */
  formula?: ComponentChildren;
  /** Small controls beside the title. */
  tools?: ComponentChildren;
  tone?: 'data' | 'fantasy';
  class?: string;
  children: ComponentChildren;
}

export function Panel(props: PanelProps): JSX.Element {
  const { part, title, heading, caption, formula, tools, tone, children } = props;
  return (
    <section class={`panel ${props.class ?? ''}`} data-part={part} data-tone={tone} aria-label={title}>
      <header>
        {heading ?? <h2>{title}</h2>}
        <div class="panel-tools">
          {tools}
          {formula && (
            <Popover label={shellText.formula(title)} buttonClass="quiet" button={<Icon name="formula" />}>
              <div class="stack">{formula}</div>
            </Popover>
          )}
        </div>
        <p class="note">{caption}</p>
      </header>
      <div class="panel-body">{children}</div>
    </section>
  );
}
