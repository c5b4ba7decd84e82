import './compare.css';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { CompareTabs } from '../../ui/compare-tabs.tsx';
import { Failure } from '../../ui/failure.tsx';
import { Invitation } from '../../ui/invitation.tsx';
import { shellText } from '../../ui/text/shell.ts';
import { useSize } from '../../ui/use-size.ts';
import { useRunTimeline } from '../../ui/use-timeline.ts';
import { LikelihoodPanel, MeasuresPanel } from './charts.tsx';
import { Controls } from './controls.tsx';
import { usePictures } from './pictures.ts';
import { rivalsOf, useRace } from './rivals.ts';
import { RunCard } from './run-card.tsx';
import { compareText } from './text.ts';

export default function CompareScreen(): JSX.Element {
  const { slot, racers, pause, openLink } = useRace();
  useEffect(() => pause, []);
  useRunTimeline(racers.value, pause);
  if (slot.failure.value) return <Failure error={slot.failure.value} onRetry={() => void openLink()} />;
  return (
    <>
      <CompareTabs />
      <Controls />
      {slot.runs.value.length === 0 ? (
        <p class="start-up">{shellText.loading}</p>
      ) : (
        <div class="panel-rows compare">
          <Start />
          <Cards />
          <div class="panel-row charts">
            <LikelihoodPanel />
            <MeasuresPanel />
          </div>
        </div>
      )}
    </>
  );
}

function Cards(): JSX.Element {
  const race = useRace();
  const row = useRef<HTMLDivElement>(null);
  const pictures = usePictures(race.slot.runs.value, useSize(row).width > 0);
  return (
    <div class="panel-row cards" data-part="runs" ref={row}>
      {rivalsOf(race).map((rival, index) => (
        <RunCard key={index} {...rival} index={index} pictures={pictures[index]} />
      ))}
    </div>
  );
}

function Start(): JSX.Element | null {
  const { racers, isPlaying, togglePlay } = useRace();
  const hasStarted = isPlaying.value || racers.value.some((run) => run.progress.value.updates > 0);
  return hasStarted || racers.value.length === 0 ? null : (
    <Invitation onStart={togglePlay}>{compareText.invitation}</Invitation>
  );
}
