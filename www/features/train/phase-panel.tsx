import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Particles } from '#engine';
import type { Run, ShownUpdate } from '../../state/run/run.ts';
import { Session } from '../../state/session.ts';
import { useParams, usePresenting, useWorkspace } from '../../ui/context.ts';
import { Choice } from '../../ui/fields.tsx';
import { formatCount } from '../../ui/format.ts';
import { Invitation } from '../../ui/invitation.tsx';
import { Panel } from '../../ui/panel.tsx';
import { LogZGuess } from '../../ui/run/log-z-guess.tsx';
import type { RunView } from '../../ui/run/use-run-view.ts';
import { layersText } from '../../ui/text/layers.ts';
import { originOfFantasy, particlesText } from '../../ui/text/particles.ts';
import { ColourScale, Tiles } from '../../ui/tiles.tsx';
import { weightFormulas } from '../../ui/update-rule.ts';
import { fantasyPictures, hasWeights } from '../../ui/weighted-particles.ts';
import { VIEW } from './params.ts';
import { trainText } from './text.ts';

export interface SnapshotProps {
  run: Run;
  snapshot: RunView<ShownUpdate>;
}

/** Few enough to be told apart from the back of a room. */
function useShownCount(): number {
  return usePresenting() ? 12 : 18;
}

const NOTHING = new Uint8Array();

export function DataPanel({ run, snapshot }: SnapshotProps): JSX.Element {
  const { summary, preview } = run.data;
  const particles = snapshot.value?.last?.data;
  const [shown, settings] = [useShownCount(), snapshot.value?.last?.settings ?? run.settings.value];
  const origin = particles
    ? trainText.shownOfBatch(Math.min(shown, particles.count), formatCount(particles.count))
    : trainText.firstRows(formatCount(summary.rows));
  return (
    <Panel
      part="data-particles"
      tone="data"
      title={trainText.positive}
      caption={trainText.positiveCaption}
      math={[
        tex`\data{\langle P(h_i{=}1 \mid v)\, v_j \rangle_\text{data}}`,
        tex`P(h_i{=}1 \mid v) = \sigma(W_i \cdot v + \beta_i)`,
      ]}
      explanation={[trainText.positiveFormula, hasWeights(settings) && trainText.weightedRows]}
    >
      <Tiles
        testId="data-particles"
        label={trainText.dataPicture}
        values={particles?.visible ?? preview}
        of={summary}
        most={shown}
        palette="data"
      />
      <Origin words={summary.code ? `${origin}, ${layersText.asPixels}` : origin} snapshot={snapshot} />
      <HiddenActivity run={run} particles={particles} palette="data" />
    </Panel>
  );
}

export function FantasyPanel({ run, snapshot }: SnapshotProps): JSX.Element {
  const [session, fantasyAs] = [useWorkspace().get(Session), useParams(VIEW).fantasy];
  const last = snapshot.value?.last;
  const shown = useShownCount();
  const settings = last?.settings ?? run.settings.value;
  const [isWeighted, weights] = [hasWeights(settings), last?.particleWeights];
  const plain = fantasyAs.value === 'samples' || isWeighted ? last?.fantasy.visible : last?.fantasyProbabilities;
  const pictures = useMemo(() => fantasyPictures(plain ?? NOTHING, weights, run.data.summary), [plain]);
  const origin = originOfFantasy(settings) + describeSwaps(last?.swapRates ?? []);
  return (
    <Panel
      part="fantasy-particles"
      tone="fantasy"
      title={trainText.negative}
      caption={trainText.negativeCaptions[settings.method]}
      math={
        isWeighted
          ? weightFormulas(settings)
          : [
              tex`\frac{\partial \log Z}{\partial W_{ij}} = \fantasy{\langle P(h_i{=}1 \mid v)\, v_j \rangle_\text{model}}`,
              tex`P(v_j{=}1 \mid h) = \sigma(h \cdot W_{:,j} + \alpha_j)`,
            ]
      }
      explanation={[
        isWeighted ? trainText.weightedFormula : trainText.negativeFormula,
        trainText.methods[settings.method],
      ]}
    >
      <Tiles
        testId="fantasy-particles"
        label={trainText.fantasyPicture}
        {...pictures}
        of={run.data.summary}
        most={shown}
      />
      <Origin words={origin} snapshot={snapshot}>
        {!isWeighted && (
          <Choice
            label={particlesText.show}
            options={{ samples: particlesText.samples, probabilities: particlesText.probabilities }}
            value={fantasyAs.value}
            onChange={(choice) => (fantasyAs.value = choice)}
          />
        )}
      </Origin>
      {weights?.logZGuess !== undefined && <LogZGuess run={run} guess={weights.logZGuess} />}
      <HiddenActivity run={run} particles={last?.fantasy} palette="fantasy" />
      {snapshot.value?.updates === 0 && !session.isPlaying.value && (
        <Invitation onStart={session.togglePlay}>{particlesText.noneYet}</Invitation>
      )}
    </Panel>
  );
}

function describeSwaps(rates: number[]): string {
  const percent = (rate: number): string => formatCount(100 * rate);
  return rates.length > 0 ? trainText.swaps(percent(Math.min(...rates)), percent(Math.max(...rates))) : '';
}

type OriginProps = Pick<SnapshotProps, 'snapshot'> & { words: string; children?: ComponentChildren };

/** Where the particles above came from. */
function Origin({ words, snapshot, children }: OriginProps): JSX.Element {
  return (
    <div class="particle-origin">
      <p class="note">{snapshot.value?.isNext ? particlesText.ofNextUpdate(words) : words}</p>
      {children}
    </div>
  );
}

interface HiddenActivityProps {
  run: Run;
  particles: Particles | undefined;
  palette: 'data' | 'fantasy';
}

function HiddenActivity({ run, particles, palette }: HiddenActivityProps): JSX.Element {
  const shape = { width: run.settings.value.hidden, height: Math.min(useShownCount(), particles?.count ?? 1) };
  return (
    <figure
      class="hidden-activity"
      data-part="hidden-activity"
      style={{ visibility: particles ? undefined : 'hidden' }}
    >
      <Tiles
        label={`${trainText.hiddenActivity}: ${trainText.hiddenLayout}`}
        values={particles?.hidden ?? NOTHING}
        of={{ shape, columns: shape.width * shape.height }}
        most={1}
        stretch
        palette={palette}
      />
      <figcaption class="note" title={trainText.hiddenLayout}>
        {trainText.hiddenActivity} <ColourScale palette={palette} scale={1} signed={false} />
      </figcaption>
    </figure>
  );
}
