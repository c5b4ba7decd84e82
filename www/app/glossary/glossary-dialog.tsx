import './glossary.css';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { IconButton } from '../../ui/button.tsx';
import { GLOSSARY, usesIn } from '../../ui/glossary/glossary.ts';
import type { Term } from '../../ui/glossary/term.ts';
import { glossaryText as text } from '../../ui/glossary/text.ts';
import { language } from '../../ui/text/language.ts';

export function GlossaryDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const [dialog, [typed, setTyped]] = [useRef<HTMLDialogElement>(null), useState('')];
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const [wanted, meant] = [typed.trim().toLowerCase(), usesIn(typed).map(({ term }) => term)];
  const isWanted = (term: Term): boolean =>
    meant.includes(term) || [term.en[0], term[language.value][0]].some((name) => name.toLowerCase().includes(wanted));
  const groups = Object.entries(GLOSSARY)
    .map(([group, terms]) => ({ title: text.groups[group as keyof typeof GLOSSARY], terms: terms.filter(isWanted) }))
    .filter(({ terms }) => terms.length > 0);
  return (
    <dialog ref={dialog} class="glossary" aria-label={text.title} onClose={onClose}>
      <header class="row">
        <h2>{text.title}</h2>
        <IconButton icon="close" label={text.close} onClick={() => dialog.current?.close()} />
        <input
          type="text"
          aria-label={text.search}
          placeholder={text.search}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </header>
      <div tabIndex={0}>
        <p class="note">{groups.length > 0 ? text.hint : text.none}</p>
        {groups.map(({ title, terms }) => (
          <section key={title}>
            <h3>{title}</h3>
            <dl>
              {terms.map(({ [language.value]: [name, , meaning] }) => (
                <div key={name}>
                  <dt>{name}</dt>
                  <dd>{meaning}</dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </dialog>
  );
}
