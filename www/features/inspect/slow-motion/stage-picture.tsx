import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Palette } from '../../../ui/palette.ts';
import { fitGrid } from '../../../ui/tile-grid.ts';
import { boxOf, shapeOf, unitAt } from '../../../ui/unit-picture.ts';
import { Tiles } from '../../../ui/tiles.tsx';
import { useSize } from '../../../ui/use-size.ts';
import { useInspection } from '../inspection.ts';
import type { UnitKind, Scene, Spot } from './scene.ts';
import { stagesText } from './stages-text.ts';
import { rank, symbolOf, type Stage } from './stages.ts';

interface StagePictureProps {
  scene: Scene;
  stage: Stage;
  layer: UnitKind;
  values: Float32Array;
  palette: Palette;
  scale?: number;
  /** Shown in full even before its stage has come. */
  isKnown?: boolean;
  /** The caption. */
  children: ComponentChildren;
}

/** One stage's values. Any of them can be pointed at, or reached with the arrow keys. */
export function StagePicture(props: StagePictureProps): JSX.Element {
  const { choose, pointed } = useInspection();
  const { scene, stage, layer, values, palette, scale, isKnown, children } = props;
  const room = useRef<HTMLDivElement>(null);
  const of = scene.layers[layer];
  const { width, height } = shapeOf(of);
  const { zoom } = fitGrid(1, { width, height }, useSize(room));
  const index = scene.frame.focus[layer];
  const box = boxOf(of, index);
  const ahead = rank(stage) - rank(scene.stage);
  const name = `${stagesText.names[stage.name]} ${symbolOf(stage, scene.route)}`;

  const spotAt = (event: MouseEvent): Spot | undefined => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const [x, y] = [Math.floor((event.clientX - box.left) / zoom), Math.floor((event.clientY - box.top) / zoom)];
    const at = unitAt(of, x, y);
    return at === undefined ? undefined : { stage, layer, index: at };
  };
  // The frame lags a moment behind the keys, so quick presses count from the last one.
  const reached = useRef<number>(null);
  if (reached.current === index) reached.current = null;
  const moveByKey = (event: KeyboardEvent): void => {
    const line = of.shape?.width ?? width;
    const move = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -line, ArrowDown: line, Enter: 0 }[event.key];
    if (move === undefined) return;
    event.preventDefault();
    const from = reached.current ?? index;
    const at = from + move >= 0 && from + move < of.columns ? from + move : from;
    reached.current = at;
    choose({ stage, layer, index: at });
  };

  return (
    <figure
      class="stage-picture"
      data-part={`stage-${stage.name}`}
      data-when={ahead === 0 ? 'now' : ahead > 0 && !isKnown ? 'later' : 'earlier'}
    >
      <div ref={room}>
        <div
          role="application"
          tabIndex={0}
          aria-label={stagesText.pointAt(name)}
          style={{ width: `${width * zoom}px`, height: `${height * zoom}px` }}
          onKeyDown={moveByKey}
          onBlur={() => (reached.current = null)}
          onPointerMove={(event) => (pointed.value = spotAt(event))}
          onPointerLeave={() => (pointed.value = undefined)}
          onClick={(event) => choose(spotAt(event) ?? { stage, layer, index })}
        >
          <Tiles label={name} values={values} of={of} palette={palette} scale={scale} stretch />
          {box && (
            <i
              style={{
                left: `${box.x * zoom}px`,
                top: `${box.y * zoom}px`,
                width: `${box.width * zoom}px`,
                height: `${box.height * zoom}px`,
              }}
            />
          )}
        </div>
      </div>
      <figcaption>{children}</figcaption>
    </figure>
  );
}
