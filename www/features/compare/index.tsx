import '../../ui/run/run-controls.css';
import './compare.css';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { shellText } from '../../ui/text/shell.ts';
import { Failure } from '../../ui/failure.tsx';
import { useSize } from '../../ui/use-size.ts';
import { LikelihoodPanel, MeasuresPanel } from './charts.tsx';
import { pause, rivals, runs, startFailure } from '../../state/compare/comparison.ts';
import { Controls } from './controls.tsx';
import { usePictures } from './pictures.ts';
import { RunCard } from './run-card.tsx';

export default function CompareScreen(): JSX.Element {
  useEffect(() => pause, []);
  if (startFailure.value) return <Failure error={startFailure.value} />;
  return (
    <>
      <Controls />
      {runs.value.length === 0 ? (
        <p class="start-up">{shellText.loading}</p>
      ) : (
        <div class="panel-rows compare">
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
  const row = useRef<HTMLDivElement>(null);
  const pictures = usePictures(runs.value, useSize(row).width > 0);
  return (
    <div class="panel-row cards" data-part="runs" ref={row}>
      {rivals.value.map((rival, index) => (
        <RunCard key={index} {...rival} index={index} pictures={pictures.value[index]} />
      ))}
    </div>
  );
}
