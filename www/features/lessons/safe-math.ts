// Even the commands that the typesetter trusts can give links, ids and colours. Only mathematics stays, with the lines,
// boxes and spaces that belong to it.
import DOMPurify from 'dompurify';
import { names } from '../../state/screen-offer.ts';

const MATHEMATICS = {
  ALLOWED_TAGS: names(`
    math mrow mi mn mo mtext mspace mfrac msqrt mroot msub msup msubsup munder mover munderover mmultiscripts mprescripts
    none mtable mtr mtd mstyle mpadded mphantom menclose span`),
  ALLOWED_ATTR: names(`
    class style display mathvariant mathsize form fence separator stretchy symmetric largeop movablelimits accent lspace
    rspace minsize maxsize width height depth voffset linethickness displaystyle scriptlevel notation columnalign
    rowspacing mathbackground`),
  RETURN_DOM: true as const,
};

/** Frames, rules between rows and columns, spacing and bold. A colour that follows a border's kind is left behind. */
const DECLARATION =
  /(?<=^|;)(?:(?:border|padding|margin)(?:-\w+)?|width|height|left|right|bottom|position|display|justify-content|text-align|font-weight|font-style|math-depth|transform):(?: ?(?:-?[\d.]+[a-z%]*|solid|dashed|double|absolute|relative|flex|left|center|bold|italic|scaleX\(-1\)))+/g;

export function safeMath(markup: string): MathMl {
  const holder = DOMPurify.sanitize(markup, MATHEMATICS) as HTMLElement;
  for (const element of holder.querySelectorAll('[style], [mathbackground]')) {
    const isFilled = element.hasAttribute('mathbackground');
    // `\rule` and `\colorbox` are filled in the page's own colours, which suit both themes.
    if (isFilled) element.classList.add(element.localName === 'mspace' ? 'rule' : 'highlighted');
    // `\raisebox` keeps to its line, however far it is raised.
    const style = isFilled || element.hasAttribute('voffset') ? '' : element.getAttribute('style');
    const kept = style?.match(DECLARATION)?.join(';');
    element.removeAttribute('mathbackground');
    if (kept) element.setAttribute('style', kept);
    else element.removeAttribute('style');
  }
  for (const mark of holder.querySelectorAll(':is(munder, mover) > mo:last-child')) {
    if (/^[⏞⏟]$/.test(mark.textContent)) mark.parentElement?.classList.add('braced');
  }
  return holder.innerHTML as MathMl;
}
