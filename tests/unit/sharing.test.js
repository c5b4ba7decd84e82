// What a link that leaves the page holds, and where Back leads.
import { expect, test } from 'vitest';
import { readAddress } from '../../www/engine/link/address.ts';
import { publicAddress } from '../../www/engine/link/public-address.ts';
import { smallLink, Tab } from './browser.js';

test.each([
  ['https://example.org/lab/#/train?k=2', 'https://example.org/lab/', false],
  ['https://example.org/a.html?forcedownload=0', 'https://example.org/a.html?forcedownload=0', false],
  ['http://example.org:8888/files/a.html?token=s3cret', 'http://example.org:8888/files/a.html', true],
  ['https://example.org/?_xsrf=s3cret&raw=1&s3cret&dl=s3cret', 'https://example.org/?raw=1', true],
  ['https://me:s3cret@example.org/', 'https://example.org/', true],
  ['https://example.org/a.html;jsessionid=s3cret', 'https://example.org/a.html', true],
  ['file:///home/teacher/week%207.html?token=s3cret#/train', 'week%207.html', false],
  ['file:///C:/Users/teacher/rbm-lab.html', 'rbm-lab.html', false],
  ['about:srcdoc', 'rbm-lab.html', false],
])('others get %s as %s', (href, base, isTrimmed) => {
  expect(publicAddress(href)).toEqual({ base, isTrimmed, isHosted: href.startsWith('http') });
});

test("a host's query never becomes a parameter of ours", () => {
  expect(readAddress('#/train', '?token=s3cret&k=2').params).toEqual({ k: '2' });
});

test('an own lesson is shared at its step, but from the editor at its start', async () => {
  const { page } = await new Tab().load(smallLink());
  const name = page.library.add({ rbm_lab_lesson: 1, title: 'Mine', steps: Array(3).fill({ screen: 'train' }) });
  const shared = () => readAddress(page.hashToShare(true));
  page.openLesson(name, 2);
  expect(shared()).toMatchObject({ route: { detail: 'shared' }, params: { step: '2' }, isCut: false });
  page.openLesson(name, 2, true);
  expect(Object.keys(shared().params)).toEqual(['lesson']);
});
