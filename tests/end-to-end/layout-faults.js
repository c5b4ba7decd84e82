// Finds what makes a screen hard to read. Both functions run in the page, so each must be complete in itself.

/** A canvas forgets that its pixels were words. Run before the page's script, this keeps them in `canvas.written`. */
export function recordCanvasText() {
  const after = (name, record) => {
    const original = CanvasRenderingContext2D.prototype[name];
    CanvasRenderingContext2D.prototype[name] = function (...args) {
      original.apply(this, args);
      record(this, ...args);
    };
  };
  const boxOf = (context, xs, ys) => {
    const corners = xs.flatMap((x) => ys.map((y) => context.getTransform().transformPoint({ x, y })));
    const [across, down] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
    return { left: Math.min(...across), right: Math.max(...across), top: Math.min(...down), bottom: Math.max(...down) };
  };
  const erase = (context, x, y, width, height) => {
    if (!context.canvas.written) return;
    const { left, right, top, bottom } = boxOf(context, [x, x + width], [y, y + height]);
    context.canvas.written = context.canvas.written.filter(
      ({ box }) => box.right < left || box.left > right || box.bottom < top || box.top > bottom,
    );
  };
  after('clearRect', erase);
  after('fillText', (context, text, x, y) => {
    const ink = context.measureText(text);
    const xs = [x - ink.actualBoundingBoxLeft, x + ink.actualBoundingBoxRight];
    const ys = [y - ink.actualBoundingBoxAscent, y + ink.actualBoundingBoxDescent];
    const { c, d } = context.getTransform();
    const size = Number(/([\d.]+)px/.exec(context.font)[1]) * Math.hypot(c, d);
    (context.canvas.written ??= []).push({ text: String(text), box: boxOf(context, xs, ys), size });
  });
  // Setting a canvas's size clears it.
  const width = Object.getOwnPropertyDescriptor(HTMLCanvasElement.prototype, 'width');
  Object.defineProperty(HTMLCanvasElement.prototype, 'width', {
    ...width,
    set(value) {
      width.set.call(this, value);
      this.written = undefined;
    },
  });
}

/** Each fault is a line that starts with its kind: tiny, overflow or overlap. */
export function findLayoutFaults() {
  /** In CSS pixels. */
  const [MIN_TYPE, MIN_FIELD_TYPE, SLACK] = [11, 16, 1.5];
  const faults = new Set();
  const say = (kind, { element, text }, detail) => {
    const part = element.closest('[data-part]')?.dataset.part ?? element.closest('[class]')?.getAttribute('class');
    faults.add(`${kind}: ${text ? `"${text.trim().slice(0, 30)}"` : element.localName} in ${part} ${detail}`);
  };
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && !element.closest('.unseen');
  const all = (selector) => [...document.querySelectorAll(selector)].filter(isShown);
  const typeSize = (element) => parseFloat(getComputedStyle(element).fontSize);
  const ancestors = (element) => (element === document.body ? [] : [element, ...ancestors(element.parentElement)]);
  const common = (a, b) => ({
    ...{ left: Math.max(a.left, b.left), right: Math.min(a.right, b.right) },
    ...{ top: Math.max(a.top, b.top), bottom: Math.min(a.bottom, b.bottom) },
  });
  const isThick = ({ left, right, top, bottom }) => right - left > SLACK && bottom - top > SLACK;
  const juts = (box, frame, sides) =>
    sides.find((side) => (box[side] - frame[side]) * (side === 'left' || side === 'top' ? -1 : 1) > SLACK);

  // Every piece of text, with the box that its ink takes.
  const labels = [];
  const walker = document.createTreeWalker(document.querySelector('#app'), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data: text, parentElement: element } = walker.currentNode;
    if (!text.trim() || element.closest('math, select') || !isShown(element)) continue;
    const { a = 1, b = 0 } = element.getScreenCTM?.() ?? {};
    const size = typeSize(element.closest('sub, sup')?.parentElement ?? element) * Math.hypot(a, b);
    const range = new Range();
    range.selectNode(walker.currentNode);
    for (const { left, right, top, bottom, width, height } of range.getClientRects()) {
      // A line's box is taller than its letters.
      const [dx, dy] = Math.abs(b) > Math.abs(a) ? [(width - 0.8 * size) / 2, 0] : [0, (height - 0.8 * size) / 2];
      const box = { left: left + dx, right: right - dx, top: top + dy, bottom: bottom - dy };
      labels.push({ text, element, size, box });
    }
  }
  for (const element of all('#app math')) {
    labels.push({ text: element.textContent, element, size: typeSize(element), box: element.getBoundingClientRect() });
  }
  for (const element of all('#app canvas')) {
    const { left, top, width } = element.getBoundingClientRect();
    const scale = width / element.width;
    for (const { text, box, size } of element.written ?? []) {
      const across = { left: left + scale * box.left, right: left + scale * box.right };
      const down = { top: top + scale * box.top, bottom: top + scale * box.bottom };
      if (text.trim()) labels.push({ text, element, size: scale * size, box: { ...across, ...down } });
    }
  }

  for (const label of labels) if (label.size < MIN_TYPE) say('tiny', label, `is ${label.size.toFixed(1)} px`);
  for (const element of all('#app :is(select, input[type=text])')) {
    const least = matchMedia('(pointer: coarse)').matches ? MIN_FIELD_TYPE : MIN_TYPE;
    if (typeSize(element) < least) say('tiny', { element }, `is under ${least} px`);
    if (element.localName === 'input' && element.scrollWidth > element.clientWidth + SLACK)
      say('overflow', { element, text: element.value }, 'is cut off by its field');
  }

  const things = all('#app :is(.panel, canvas, button, select, input)');
  const page = { left: 0, right: document.documentElement.clientWidth };
  for (const item of [...labels, ...things.map((element) => ({ element, box: element.getBoundingClientRect() }))]) {
    let sides = ['left', 'right', 'top', 'bottom'];
    for (const frame of ancestors(item.element)) {
      const [{ overflowY, textOverflow, position }, edge] = [getComputedStyle(frame), frame.getBoundingClientRect()];
      if (position === 'fixed' || position === 'sticky') item.layer ??= frame;
      const clips = overflowY !== 'visible';
      if (!clips && !frame.matches('.panel, button')) continue;
      // Scrolling down is a way to read on, and an ellipsis says that there is more. Sideways, nothing may be lost.
      if (/auto|scroll/.test(overflowY)) sides = ['left', 'right'];
      const side = textOverflow !== 'ellipsis' && juts(item.box, edge, sides);
      if (side) say('overflow', item, `passes the ${side} of its ${frame.classList[0] ?? frame.localName}`);
      if (clips) item.box = common(item.box, edge);
    }
    if (juts(item.box, page, ['left', 'right'])) say('overflow', item, 'passes the side of the window');
  }
  if (document.documentElement.scrollWidth > page.right) faults.add('overflow: the page scrolls sideways');

  // What floats over the page is meant to cover it.
  labels.forEach((label, index) => {
    const other = labels
      .slice(index + 1)
      .find(({ box, layer }) => layer === label.layer && isThick(common(box, label.box)));
    if (other) say('overlap', label, `is under "${other.text.trim().slice(0, 30)}"`);
  });
  for (const shape of all('#app svg :is(rect, circle)')) {
    const { fill, opacity } = getComputedStyle(shape);
    if (!fill.startsWith('rgb(') || opacity < 1) continue;
    const toShape = shape.getScreenCTM().inverse();
    const covers = ({ element, box: { left, right, top, bottom } }) =>
      element.ownerSVGElement === shape.ownerSVGElement &&
      element.compareDocumentPosition(shape) & Node.DOCUMENT_POSITION_FOLLOWING &&
      [left + SLACK, right - SLACK].some((x) =>
        [top + SLACK, bottom - SLACK].some((y) => shape.isPointInFill(new DOMPoint(x, y).matrixTransform(toShape))),
      );
    for (const label of labels.filter(covers)) say('overlap', label, `is under a ${shape.localName}`);
  }
  return [...faults];
}
