import './dreams.css';
import type { JSX } from 'preact';
import type { DreamStatistics, Histograms } from '../../../engine/extras.ts';
import { openInspector } from '../../../engine/health.ts';
import { pixelsOf } from '../../../engine/layout.ts';
import { ignore } from '../../../engine/lifetime.ts';
import { magnetOf } from '../../../engine/magnets.ts';
import type { Run } from '../../../state/run/run.ts';
import { usePage } from '../../../ui/context.ts';
import { bound, Choice } from '../../../ui/fields.tsx';
import { formatCount } from '../../../ui/format.ts';
import { Panel } from '../../../ui/panel.tsx';
import { Bars, Plot, Swatch, type Axis, type Key } from '../../../ui/plot/index.ts';
import { Readout } from '../../../ui/readout.tsx';
import { useRunView } from '../../../ui/run/use-run-view.ts';
import { Tiles } from '../../../ui/tiles.tsx';
import { useWorker } from '../../../ui/use-query.ts';
import { useInspection } from '../inspection.ts';
import { NoAnswer } from '../no-answer.tsx';
import { dreamsText as text } from './text.ts';

const SETS = ['data', 'dreams'] as const;
type SetName = (typeof SETS)[number];
const COLOURS = { data: 'data', dreams: 'fantasy' } as const;
const keyOf = (set: SetName): Key => ({ label: text.sets[set], colour: COLOURS[set], symbol: 'bars' });

export function DreamsView({ run }: { run: Run }): JSX.Element {
  const inspector = useWorker((lifetime) => openInspector(run.data, lifetime), run);
  const [{ scheduler }, { dreams: choice }] = [usePage(), useInspection().view];
  const [wanted, isMagnet] = [choice.value, magnetOf(run.dataName) !== undefined];
  const dream = async (): Promise<DreamStatistics & { update: number; from: typeof wanted }> => {
    const { model, update } = await run.state({ withWeights: true });
    const { seed } = run.settings.value;
    const found = await inspector.dreamStatistics(model, run.data.pictures?.training, wanted, isMagnet, seed);
    return { ...found, update, from: wanted };
  };
  const options = { hold: 700, inputs: [wanted], skipsReplay: true, onError: ignore };
  const { value, error } = useRunView(run, () => scheduler.run(() => 'asked', dream), options);
  if (!value || error) return <NoAnswer error={error} />;

  const { chains, steps, update, from, unitsOn, neighbours } = value;
  const words = isMagnet ? text.ofMagnet : text.ofPictures;
  const pixels = { columns: pixelsOf(run.data.summary), shape: run.data.summary.shape };
  return (
    <div class="dreams-view" data-testid="dream-statistics" data-update={update} aria-busy={from !== wanted}>
      <Panel
        part="dream-statistics"
        title={text.title}
        caption={text.caption(chains, text.made[from](formatCount(steps)), formatCount(update))}
        explanation={[words.explanation, text.explanation(formatCount(value.dataRows))]}
        tools={<Choice {...bound(choice)} label={text.chains} options={text.choices} />}
      >
        <div class="dream-histograms">
          <Overlay part="units-on" words={words.unitsOn} histograms={unitsOn} />
          {neighbours && <Overlay part="neighbours" words={words.neighbours} histograms={neighbours} />}
        </div>
        <div class="dream-samples">
          {SETS.map((set) => (
            <figure key={set}>
              <figcaption>
                <Swatch {...keyOf(set)} />
                {text.sets[set]}
              </figcaption>
              <Tiles label={text.sets[set]} values={value[set]} of={pixels} palette={COLOURS[set]} />
            </figure>
          ))}
        </div>
      </Panel>
    </div>
  );
}

interface OverlayProps {
  part: string;
  words: { name: string; mean: string };
  histograms: Histograms;
}

function Overlay({ part, words: { name, mean }, histograms }: OverlayProps): JSX.Element {
  const { places } = histograms;
  const [first = 0, second = 1] = places;
  const half = (second - first) / 2;
  const x: Axis = { range: [first - half, (places.at(-1) ?? 1) + half] };
  const percents = SETS.map((set) => histograms[set].map((share) => 100 * share));
  const y: Axis = { range: [0, 1.05 * Math.max(...percents.flat())], name: text.share };
  return (
    <figure data-part={part}>
      <figcaption>{name}</figcaption>
      <Plot label={name} x={x} y={y}>
        {SETS.map((set, index) => (
          // The dreams' bars are narrower, so that neither set can hide the other.
          <Bars
            x={places}
            values={percents[index] ?? []}
            colour={COLOURS[set]}
            share={index ? 0.5 : 0.94}
            opacity={index ? 1 : 0.6}
          />
        ))}
      </Plot>
      <div class="row">
        {SETS.map((set) => (
          <Readout
            label={`${text.sets[set]}: ${mean}`}
            quantity={histograms[`${set}Mean`]}
            unit=""
            testId={`${part}-${set}`}
          />
        ))}
      </div>
    </figure>
  );
}
