import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { Button } from '../../ui/button.tsx';
import { useReport } from '../../ui/context.ts';
import { Panel } from '../../ui/panel.tsx';
import { ColourScale, Tiles } from '../../ui/tiles.tsx';
import { useLatest } from '../../ui/use-query.ts';
import type { Model } from './model.ts';
import { usePicture, usePlayground } from './playground.ts';
import { tryItText } from './text.ts';
import { UnitGrid, useWeightScale } from './unit-grid.tsx';

export function UnitsView({ model }: { model: Model }): JSX.Element {
  const [playground, report] = [usePlayground(), useReport()];
  const { service, units, weights, hidden } = model;
  const picture = usePicture(model);
  const { switches } = playground;
  const seen = useLatest(() => service.look(picture), [picture]);
  const ofPicture = useMemo(() => Uint8Array.from(seen?.hidden ?? new Uint8Array(hidden), Math.round), [seen]);
  const code = switches.of(model) ?? ofPicture;
  const [pointed, setPointed] = useState(0);
  const result = useLatest(() => service.pictureOf(code), [code]);
  const filter = useMemo(() => weights.subarray(pointed * units.columns), [weights, pointed]);
  const scale = useWeightScale(model);

  const setCode = (next: Uint8Array): void => switches.keep(next);
  const toggle = (unit: number): void => setCode(code.with(unit, code[unit] ? 0 : 1));

  return (
    <>
      <Panel part="switches" class="widest" title={tryItText.switches} caption={tryItText.switchesCaption}>
        <UnitGrid model={model} activity={code} label={tryItText.weights} onToggle={toggle} onPoint={setPointed} />
        <div class="row try-it-tools">
          <Button part="all-off" onClick={() => setCode(new Uint8Array(hidden))}>
            {tryItText.allOff}
          </Button>
          <Button part="encode" onClick={() => switches.forget()}>
            {tryItText.encode}
          </Button>
          <Button part="example" onClick={() => playground.nextExample(model)}>
            {tryItText.nextExample}
          </Button>
          <Button part="step" onClick={() => void service.nextCode(code).then(setCode, report)}>
            {tryItText.gibbsStep}
          </Button>
        </div>
      </Panel>
      <div class="panel-column pair generated">
        <Panel
          part="generated"
          tone="fantasy"
          title={tryItText.generated}
          caption={tryItText.generatedCaption}
          math={tex`\fantasy{P(v_j{=}1 \mid h)} = \sigma\Big(\alpha_j + \sum_i h_i W_{ij}\Big)`}
        >
          <Tiles testId="generated" values={result ?? []} of={units} palette="fantasy" label={tryItText.generated} />
        </Panel>
        <Panel
          part="filter"
          title={tryItText.unit(pointed)}
          caption={tryItText.filterCaption}
          tools={<ColourScale palette="weights" scale={scale} />}
        >
          <Tiles values={filter} of={units} most={1} palette="weights" scale={scale} label={tryItText.unit(pointed)} />
        </Panel>
      </div>
    </>
  );
}
