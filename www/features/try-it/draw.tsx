import type { JSX } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { Button } from '../../ui/button.tsx';
import { Choice } from '../../ui/fields.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Tiles } from '../../ui/tiles.tsx';
import { NoLabels, RecognitionPanel, useSeen } from './classes.tsx';
import { FreeEnergyPanel } from './free-energy.tsx';
import type { Model } from './model.ts';
import { Pad, painted } from './pad.tsx';
import { FINENESS, INK, usePicture, usePlayground, type Sketch } from './playground.ts';
import { tryItText } from './text.ts';
import { UnitGrid } from './unit-grid.tsx';

const PAD_SIDE = 28 * FINENESS;
const DIGIT_PAD = { shape: { width: PAD_SIDE, height: PAD_SIDE }, columns: PAD_SIDE ** 2 };
/** A digit that fills most of the pad then has strokes as thick as MNIST's. */
const PEN_RADIUS = 6.5;

export function DrawView({ model }: { model: Model }): JSX.Element {
  const picture = usePicture(model);
  const seen = useSeen(model, picture);
  return (
    <>
      <DrawingPanel model={model} picture={picture} />
      <div class="panel-column pair">
        <Panel
          part="input"
          tone="data"
          title={tryItText.input}
          caption={model.isDigits ? tryItText.inputCaption : tryItText.plainInputCaption}
        >
          <Tiles testId="input" values={picture} of={model.summary} palette="data" label={tryItText.input} />
        </Panel>
        <Panel
          part="reconstruction"
          tone="fantasy"
          title={tryItText.reconstruction}
          caption={tryItText.reconstructionCaption}
          math={tex`\fantasy{\hat v_j} = \langle P(v_j{=}1 \mid h) \rangle_{h \sim P(h \mid \data{v})}`}
          explanation={tryItText.reconstructionFormula}
        >
          <Tiles
            testId="reconstruction"
            values={seen?.reconstruction ?? []}
            of={model.units}
            palette="fantasy"
            label={tryItText.reconstruction}
          />
        </Panel>
      </div>
      <div class="panel-column wide">
        {model.classes.length > 0 && <RecognitionPanel model={model} seen={seen} />}
        <Panel
          part="hidden-code"
          title={tryItText.code}
          caption={tryItText.codeCaption}
          math={tex`P(h_i{=}1 \mid \data{v}) = \sigma(W_i \cdot \data{v} + \beta_i)`}
        >
          <UnitGrid model={model} activity={seen?.hidden} label={tryItText.codeCaption} />
        </Panel>
        {model.classes.length === 0 && <FreeEnergyPanel model={model} freeEnergy={seen?.freeEnergy} />}
      </div>
    </>
  );
}

export function DrawingPanel({ model, picture }: { model: Model; picture: Uint8Array }): JSX.Element {
  const playground = usePlayground();
  const { sketch } = playground;
  const { isDigits, summary } = model;
  const [tool, setTool] = useState<'pen' | 'eraser'>('pen');
  const strokeLevel = useRef(INK);
  const drawn = sketch.of(model);
  const of = isDigits ? DIGIT_PAD : summary;
  const levels = useMemo(
    () => drawn?.levels ?? (isDigits ? enlarged(picture) : picture).map((on) => on * INK),
    [picture],
  );
  // The example is faint, because the pen's first stroke replaces it.
  const isFaint = isDigits && !drawn && tool === 'pen';
  const values = useMemo(
    () => Float32Array.from(levels, (level) => level / INK / (isFaint ? 4 : 1)),
    [levels, isFaint],
  );

  const blank = (): Sketch => ({
    levels: new Uint8Array(of.columns),
    path: isDigits ? new Uint8Array(of.columns) : undefined,
  });
  const paint = (pixels: number[], startsStroke: boolean, middle: number[]): void => {
    const before = sketch.of(model) ?? (isFaint ? blank() : { levels });
    // Single pixels need no eraser: a stroke flips whatever it starts on.
    if (startsStroke) strokeLevel.current = (isDigits ? tool === 'eraser' : before.levels[pixels[0] ?? 0]) ? 0 : INK;
    const level = strokeLevel.current;
    const next = painted(before.levels, pixels, level);
    const path = before.path && painted(before.path, level ? middle : pixels, level);
    // An example that has been rubbed out leaves a blank pad like any other.
    sketch.keep(next.includes(INK) ? { levels: next, path } : blank());
  };
  const clear = (): void => {
    sketch.keep(blank());
    setTool('pen');
  };
  return (
    <Panel
      part="drawing"
      title={tryItText.drawing}
      caption={isDigits ? tryItText.drawingCaption : tryItText.flipCaption}
    >
      <Pad
        testId="drawing"
        label={tryItText.drawing}
        values={values}
        of={of}
        radius={isDigits ? PEN_RADIUS * (tool === 'eraser' ? 1.6 : 1) : 0}
        hint={isFaint ? tryItText.drawHere : undefined}
        onPaint={paint}
      />
      <div class="row try-it-tools">
        {isDigits && (
          <Choice part="tool" label={tryItText.tool} options={tryItText.tools} value={tool} onChange={setTool} />
        )}
        <Button part="clear" onClick={clear}>
          {tryItText.clear}
        </Button>
        <Button part="example" onClick={() => playground.nextExample(model)}>
          {tryItText.nextExample}
        </Button>
      </div>
      {model.classes.length === 0 && <NoLabels model={model} />}
    </Panel>
  );
}

function enlarged(digit: Uint8Array): Uint8Array {
  const coarse = (place: number): number => Math.floor(place / FINENESS);
  const pixelAt = (at: number): number => digit[coarse(at / PAD_SIDE) * coarse(PAD_SIDE) + coarse(at % PAD_SIDE)] ?? 0;
  return Uint8Array.from({ length: DIGIT_PAD.columns }, (_, at) => pixelAt(at));
}
