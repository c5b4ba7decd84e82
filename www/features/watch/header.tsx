import type { JSX } from 'preact';
import { methodSpec, type Verdict } from '#engine';
import type { Session } from '../../state/session.ts';
import { Counter, Transport } from '../../ui/control-bar.tsx';
import { formatCount } from '../../ui/format.ts';
import { Icon } from '../../ui/icon.tsx';
import { Popover } from '../../ui/popover.tsx';
import { RemedyButton } from '../../ui/run/remedy.tsx';
import { describeWork, MainSettings } from '../../ui/run/run-controls.tsx';
import { Timeline } from '../../ui/run/timeline.tsx';
import { Sentence } from '../../ui/sentence.tsx';
import { MoreSettings } from '../../ui/settings/more-settings.tsx';
import { controlsText } from '../../ui/text/controls.ts';
import { settingsText } from '../../ui/text/settings.ts';
import type { Story } from './story.ts';
import { watchText as text } from './text.ts';
import type { Scenes } from './use-scenes.ts';

const FANTASY_KINDS = {
  data: 'redrawn',
  'last-update': 'own',
  noise: 'own',
  model: 'own',
  neighbours: 'neighbours',
  'base-rates': 'noise',
} as const;

interface HeaderProps {
  story: Story;
  scenes: Scenes;
  verdict: Verdict | undefined;
  /** Leads to the paragraphs below the first screen. */
  explain: () => void;
}

export function Header({ story, scenes, verdict, explain }: HeaderProps): JSX.Element {
  const { session } = story;
  const run = session.run.value;
  const busyWith = describeWork(session);
  const sentence = sentenceOf(story, scenes, verdict);
  return (
    <header class="watch-header">
      <div class="headline" data-part="headline">
        <h2>{text.headline(text.words(session.settings.value.data))}</h2>
        <button class="wide-only" onClick={explain}>
          {text.whatIsThis} <Icon name="down" />
        </button>
      </div>
      <div class="sentence" aria-live="polite">
        <Sentence words={sentence} />
        {verdict?.remedy && !story.alone.value && <RemedyButton remedy={verdict.remedy} restart={story.restart} />}
      </div>
      <Transport isPlaying={story.isPlaying.value} onPlay={story.togglePlay} onReset={session.reset}>
        <Counter
          label={busyWith || controlsText.updates}
          value={formatCount(run?.progress.value.updates ?? 0)}
          testId="updates"
          isBusy={Boolean(busyWith)}
        />
        <Settings session={session} />
      </Transport>
    </header>
  );
}

function sentenceOf(
  { session, beat, alone, isPlaying }: Story,
  { held, hasFailed }: Scenes,
  verdict: Verdict | undefined,
): string {
  const { data, method } = session.settings.value;
  const [words, { sentences }] = [text.words(data), text];
  if (hasFailed) return sentences.stopped;
  if (alone.value) return sentences[alone.value];
  if (beat.value === 'down') return sentences.down[FANTASY_KINDS[methodSpec(method).origin]];
  if (beat.value === 'up') return sentences.up(words);
  // With a rate of zero, or data that the first model fits already, the first update pushes nothing.
  const isPushed = held && held.balance.up > 0 && held.balance.down < 0;
  if (beat.value && isPushed) return sentences.push(words);
  if (held?.updates === 0 && !isPlaying.value && !session.run.value?.beganFromModel) return sentences.waiting;
  if (verdict) return sentences[verdict.standing](words);
  // On a slow machine the run outpaces its verdicts. The arrows are still known, and a blank line keeps its height.
  return isPlaying.value && isPushed ? sentences.starting(words) : '\u00a0';
}

function Settings({ session }: { session: Session }): JSX.Element {
  const editor = { settings: session.settings.value, apply: session.apply };
  const run = session.run.value;
  const button = (
    <>
      <Icon name="sliders" /> <span class="wide-only">{controlsText.settings}</span>
    </>
  );
  return (
    <Popover part="settings" label={controlsText.settings} buttonClass="settings-button" button={button}>
      <div class="watch-settings">
        <MainSettings {...editor} />
        <MoreSettings {...editor} hasLabels={run?.data.summary.hasLabels ?? false} />
        {run && <Timeline run={run} />}
        <p class="note">{settingsText.restarts}</p>
      </div>
    </Popover>
  );
}
