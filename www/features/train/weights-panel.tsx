import type { JSX } from 'preact';
import { layerOf } from '../../engine/layout.ts';
import { ignore } from '../../engine/lifetime.ts';
import type { Run } from '../../state/run/run.ts';
import { UNIT_PARAM } from '../../state/session.ts';
import { useParams } from '../../ui/context.ts';
import { largest } from '../../ui/palette.ts';
import { Panel } from '../../ui/panel.tsx';
import { useRunView } from '../../ui/run/use-run-view.ts';
import { layersText } from '../../ui/text/layers.ts';
import { ColourScale, Tiles } from '../../ui/tiles.tsx';
import { weightsText } from './weights-text.ts';

/** The scale never shrinks below this, so that the first small weights look small and can be seen to grow. */
const SMALLEST_SCALE = 0.1;
/** Each filter of an upper layer must be worked out as pixels before it can be drawn. */
const MAX_UPPER_FILTERS = 128;

/** Each picture costs the trainer time, so a larger model is drawn less often, as is a run at full pace. */
function holdFor(run: Run): number {
  return (50 + (run.data.summary.columns * run.settings.value.hidden) / 8000) * (run.isFlatOut ? 3 : 1);
}

export function WeightsPanel({ run, unit }: { run: Run; unit: number }): JSX.Element {
  const snapshot = useRunView(run, () => run.ask('snapshot', 0), { hold: holdFor(run), onError: ignore });
  const selectedUnit = useParams(UNIT_PARAM).unit;
  const { weights = [], visibleBias = [], weightScale = 0 } = snapshot.value ?? {};
  const scale = Math.max(SMALLEST_SCALE, weightScale);
  const biasScale = largest(visibleBias);
  const layer = layerOf(run.data.summary);
  const shown = Math.min(run.settings.value.hidden, layer > 1 ? MAX_UPPER_FILTERS : Infinity);
  return (
    <Panel
      part="weights"
      title={weightsText.title}
      caption={layer > 1 ? layersText.filtersCaption(layer, shown) : weightsText.caption}
      tools={<ColourScale palette="weights" scale={scale} />}
      math={[tex`E(v,h) = -(h^\top W v + \alpha^\top v + \beta^\top h)`, tex`P(v,h) = e^{-E(v,h)} / Z`]}
      explanation={weightsText.formula}
    >
      <div class="filters">
        <Tiles
          testId="weights"
          label={weightsText.picture(run.settings.value.hidden, unit)}
          values={weights}
          of={run.data.summary}
          palette="weights"
          scale={scale}
          most={shown}
          selected={unit}
          onSelect={(tile) => (selectedUnit.value = tile)}
        />
        <figure class="visible-bias">
          <Tiles
            label={weightsText.visibleBias}
            values={visibleBias}
            of={run.data.summary}
            palette="weights"
            scale={biasScale}
          />
          <figcaption class="note">
            {weightsText.visibleBias}
            <ColourScale palette="weights" scale={biasScale} />
          </figcaption>
        </figure>
      </div>
    </Panel>
  );
}
