import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { GAP } from '../../ui/tile-grid.ts';
import { shapeOf } from '../../ui/unit-picture.ts';
import { ColourScale, Tiles } from '../../ui/tiles.tsx';
import { Fitted } from './fitted.tsx';
import type { Model } from './model.ts';
import { tryItText } from './text.ts';

interface UnitGridProps {
  model: Model;
  /** From 0 to 1 for each hidden unit. */
  activity: ArrayLike<number> | undefined;
  label: string;
  /** Makes each unit a switch. */
  onToggle?: (unit: number) => void;
  onPoint?: (unit: number) => void;
}

/** A size that nearly all the weights stay within. The very largest would wash out the rest. */
export function useWeightScale({ weights }: Model): number {
  return useMemo(() => {
    const stride = Math.floor(weights.length / 4096) | 1;
    const sizes = Float32Array.from({ length: weights.length / stride }, (_, at) =>
      Math.abs(weights[at * stride] ?? 0),
    );
    return sizes.sort()[Math.floor(0.99 * sizes.length)] ?? 1;
  }, [weights]);
}

/** Every hidden unit's filter: lit and framed as far as the unit is on. */
export function UnitGrid({ model, activity, label, onToggle, onPoint }: UnitGridProps): JSX.Element {
  const { weights, units, hidden } = model;
  const scale = useWeightScale(model);
  const [focused, setFocused] = useState(0);
  const moveFocus = (event: KeyboardEvent, columns: number): void => {
    const move = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!move) return;
    event.preventDefault();
    ((event.currentTarget as Element).children[focused + move] as HTMLElement | undefined)?.focus();
  };
  const cells = Array.from({ length: hidden }, (_, unit) => {
    const style = { '--on': activity?.[unit] ?? 0 };
    if (!onToggle) return <i style={style} />;
    return (
      <button
        style={style}
        aria-label={tryItText.unit(unit)}
        aria-pressed={activity?.[unit] === 1}
        tabIndex={unit === focused ? 0 : -1}
        onClick={() => onToggle(unit)}
        onPointerEnter={() => onPoint?.(unit)}
        onFocus={() => {
          setFocused(unit);
          onPoint?.(unit);
        }}
      />
    );
  });
  const on = Array.from(activity ?? []).filter((value) => value > 0.5).length;

  return (
    <>
      <Fitted count={hidden} of={units}>
        {({ columns, zoom }) => (
          <>
            <Tiles values={weights} of={units} gridColumns={columns} stretch palette="weights" {...{ scale, label }} />
            <div
              class="unit-cells"
              role={onToggle && 'group'}
              aria-label={onToggle && tryItText.switches}
              style={{
                gridTemplateColumns: `repeat(${columns}, 1fr)`,
                gap: `${GAP * zoom}px`,
                '--frame': `${Math.min(2, (shapeOf(units).width * zoom) / 20)}px`,
              }}
              onKeyDown={onToggle && ((event) => moveFocus(event, columns))}
            >
              {cells}
            </div>
          </>
        )}
      </Fitted>
      <p class="note picture-footer">
        <span data-testid="units-on">{(onToggle ? tryItText.unitsOn : tryItText.unitsLikely)(on, hidden)}</span>
        <span>
          {tryItText.weights} <ColourScale palette="weights" scale={scale} />
        </span>
      </p>
    </>
  );
}
