// The plot kit. `Chart` is ready-made; a `Plot` has two axes and takes any series; a `Diagram` has no axes.
export { Chart, lineOf, type ChartSpec, type Line } from './chart.tsx';
export * from './diagram.tsx';
export * from './legend.tsx';
export type { Mark } from './marks.tsx';
export { Plot, useCeiling, useFrame, type Axis, type Frame, type Tick } from './plot.tsx';
export { bins, roundUp, scaleOf, type Range, type Scale } from './scale.ts';
export { Band, Bars, Curve, Dots, type Values } from './series.tsx';
