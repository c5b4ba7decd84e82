import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { playText } from './text.ts';
import { report } from '../../state/notices.ts';
import { Formula } from '../../ui/formula.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Tiles } from '../../ui/tiles.tsx';
import { nextExample, usePicture } from './picture.ts';
import { useAnswer, type Stage } from './stage.ts';
import { UnitGrid, useWeightScale } from './unit-grid.tsx';

export function UnitsView({ stage }: { stage: Stage }): JSX.Element {
  const { service, summary, weights, hidden } = stage;
  const picture = usePicture(stage);
  const [code, setCode] = useState<Uint8Array>(() => new Uint8Array(hidden));
  const [pointed, setPointed] = useState(0);
  const result = useAnswer(() => service.pictureOf(code), [code]);
  const filter = useMemo(() => weights.subarray(pointed * summary.columns), [weights, pointed]);
  const scale = useWeightScale(stage);

  const encode = (): void =>
    void service.look(picture).then((seen) => setCode(Uint8Array.from(seen.hidden, Math.round)), report);
  useEffect(encode, [picture]);
  const toggle = (unit: number): void => setCode((before) => before.with(unit, before[unit] ? 0 : 1));

  return (
    <>
      <Panel part="switches" class="widest" title={playText.switches} caption={playText.switchesCaption}>
        <UnitGrid stage={stage} activity={code} label={playText.weights} onToggle={toggle} onPoint={setPointed} />
        <div class="row play-tools">
          <button data-part="all-off" onClick={() => setCode(new Uint8Array(hidden))}>
            {playText.allOff}
          </button>
          <button data-part="encode" onClick={encode}>
            {playText.encode}
          </button>
          <button data-part="example" onClick={() => nextExample(stage)}>
            {playText.nextExample}
          </button>
          <button data-part="step" onClick={() => void service.nextCode(code).then(setCode, report)}>
            {playText.gibbsStep}
          </button>
        </div>
      </Panel>
      <div class="play-column pair generated">
        <Panel
          part="generated"
          tone="fantasy"
          title={playText.generated}
          caption={playText.generatedCaption}
          formula={
            <Formula block math={tex`\fantasy{P(v_j{=}1 \mid h)} = \sigma\Big(\alpha_j + \sum_i h_i W_{ij}\Big)`} />
          }
        >
          <Tiles testId="generated" values={result ?? []} of={summary} palette="fantasy" label={playText.generated} />
        </Panel>
        <Panel part="filter" title={playText.unit(pointed)} caption={playText.filterCaption}>
          <Tiles values={filter} of={summary} most={1} palette="signed" scale={scale} label={playText.unit(pointed)} />
        </Panel>
      </div>
    </>
  );
}
