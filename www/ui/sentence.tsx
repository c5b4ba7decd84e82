import './sentence.css';
import type { JSX } from 'preact';

/** The one line that a screen says as it plays. [Brackets] get the colour of the data, and {braces} that of the fantasies. */
export function Sentence({ words }: { words: string }): JSX.Element {
  const coloured = (piece: string): JSX.Element => (
    <b class={piece.startsWith('[') ? 'data-colour' : 'fantasy-colour'}>{piece.slice(1, -1)}</b>
  );
  return (
    <p key={words} class="spoken" data-testid="sentence">
      {words.split(/(\[.+?\]|\{.+?\})/).map((piece, index) => (index % 2 === 0 ? piece : coloured(piece)))}
    </p>
  );
}
