import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useWorkspace } from './context.ts';
import { Icon, type IconName } from './icon.tsx';

/** Offers `act` to lessons and to the presenter's keys, for as long as the component is shown. */
export function useAction(name: string | undefined, act: () => void): void {
  const { actions } = useWorkspace();
  const latest = useRef(act);
  latest.current = act;
  useLayoutEffect(() => {
    if (!name) return undefined;
    const action = (): void => latest.current();
    actions.value = { ...actions.peek(), [name]: action };
    return () => {
      if (actions.peek()[name] === action) actions.value = { ...actions.peek(), [name]: undefined };
    };
  }, [name, actions]);
}

type ButtonProps = Omit<JSX.IntrinsicElements['button'], 'onClick' | 'part'> & { part?: string; onClick: () => void };

/** With a `part`, it is also one of its screen's actions. */
export function Button({ part, onClick, ...button }: ButtonProps): JSX.Element {
  useAction(button.disabled ? undefined : part, onClick);
  return <button type="button" data-part={part} onClick={() => onClick()} {...button} />;
}

export function IconButton({ icon, label, ...button }: ButtonProps & { icon: IconName; label: string }): JSX.Element {
  return (
    <Button aria-label={label} title={label} {...button}>
      <Icon name={icon} />
    </Button>
  );
}
