import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { nameOfMagnet, type Magnet } from '../../engine/magnets.ts';
import { Slider } from '../fields.tsx';
import { Popover } from '../popover.tsx';
import { dataSetText } from '../text/data-sets.ts';

/** Each set takes a second to draw and starts a new run, so only letting go of a slider chooses one. */
export function MagnetPicker({ magnet, use }: { magnet: Magnet; use: (data: string) => Promise<void> }): JSX.Element {
  const [draft, setDraft] = useState<Magnet>();
  useEffect(() => setDraft(undefined), [nameOfMagnet(magnet)]);
  const [shown, text] = [draft ?? magnet, dataSetText.magnet];
  const slider = (name: keyof Magnet, valueText: string, min: number, max: number, step: number): JSX.Element => {
    const at = (value: number): Magnet => ({ ...shown, [name]: String(value) });
    return (
      <Slider
        {...{ label: text[name], value: Number(shown[name]), valueText, min, max, step }}
        onChange={(value) => setDraft(at(value))}
        onRelease={(value) => void use(nameOfMagnet(at(value)))}
      />
    );
  };
  const button = (
    <>
      <i>T</i> {magnet.temperature}
    </>
  );
  return (
    <Popover
      part="magnet"
      label={`${text.temperature} ${magnet.temperature}`}
      buttonClass="magnet-button"
      button={button}
    >
      <div class="magnet-sliders">
        {slider('temperature', shown.temperature, 1, 4, 0.01)}
        <p class="note">{text.critical}</p>
        {slider('side', `${shown.side} × ${shown.side}`, 4, 28, 1)}
      </div>
    </Popover>
  );
}
