// A distribution over the line's bins. Each bin is a picture of five or six pixels, which is drawn under it.
import type { ComponentProps, JSX } from 'preact';
import { boxPath, Fill, Plot, type Frame } from '../../ui/plot/index.ts';
import { binAxes } from './charts.tsx';
import { smallModelsText } from './text.ts';

type Props = Omit<ComponentProps<typeof Plot>, 'x' | 'y' | 'margins' | 'children'> & {
  /** Each bin's pixels, as the bits of a number. */
  codes: number[];
  top: number;
  /** What else needs room: a share of the height above, and rems below the pictures. */
  room?: [above: number, below: number];
  /** `under` is where the pictures end. */
  children: (frame: Frame & { under: number }) => JSX.Element;
};

export function BinPlot({ codes, top, room: [above, below] = [0, 0], children, ...plot }: Props): JSX.Element {
  const pixels = Math.log2(codes.length);
  const sideIn = ({ width, height, unit }: Pick<Frame, 'width' | 'height' | 'unit'>): number =>
    Math.min(0.62 * unit, (0.66 * (width - 4 * unit)) / codes.length, (0.17 * height) / pixels);
  return (
    <Plot
      {...plot}
      {...binAxes(codes.length, top)}
      margins={(room) => ({
        top: above * room.height + 0.5 * room.unit,
        bottom: pixels * sideIn(room) + (0.6 + below) * room.unit,
      })}
    >
      {(frame) => {
        const [{ x, bottom, unit }, side] = [frame, sideIn(frame)];
        const [first, gap] = [bottom + 0.5 * unit, side > 5 ? 1 : 0];
        const box = (bin: number, pixel: number): string =>
          boxPath(
            [x(bin) - side / 2, first + pixel * side],
            [x(bin) + side / 2 - gap, first + (pixel + 1) * side - gap],
          );
        const those = (bit: number): string =>
          codes
            .flatMap((code, bin) =>
              Array.from({ length: pixels }, (_, at) => (((code >> at) & 1) === bit ? box(bin, at) : '')),
            )
            .join('');
        return (
          <>
            <g data-part="bits">
              <Fill colour="muted" opacity={0.2} d={those(0)} />
              <Fill colour="ink" d={those(1)} />
              <text class="tick" y={first + (pixels * side) / 2 + 0.2 * unit}>
                {smallModelsText.picture}
              </text>
            </g>
            {children({ ...frame, under: first + pixels * side })}
          </>
        );
      }}
    </Plot>
  );
}
