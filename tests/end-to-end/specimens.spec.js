import { Specimens } from '../../www/engine/specimens.ts';
import { expect, test } from './fixtures.js';

/** The updates of the copies that 3,000 updates leave, in the order in which they are handed over. */
function handedOver(isHurried) {
  const specimens = new Specimens();
  for (let updates = 0; updates <= 3000; updates++) {
    const trainer = { progress: () => ({ updates }), schedule: () => [{ from: 0 }], model: () => [0], fantasy() {} };
    specimens.keepIfDue(trainer, updates);
  }
  const order = [];
  for (let next; (next = specimens.take(isHurried));) order.push(next.update);
  return order;
}

test('in a hurry the charts reach the newest copy early, and lose none of the others', () => {
  const [calm, hurried] = [false, true].map(handedOver);
  expect(calm.length).toBeGreaterThan(30);
  expect(hurried.toSorted((a, b) => a - b)).toEqual(calm);
  expect(hurried.indexOf(calm.at(-1))).toBeLessThan(10);
});
