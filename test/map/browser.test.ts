// Needs Chromium on the PATH, or its path in CHROMIUM.
import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { exampleFiles } from '../support/plans.js';
import { tempFolder } from '../support/project.js';
import { SECOND } from '../support/trip.js';

const MARKUP = `</script><img src=x onerror="alert(1)"><!-- &amp; '`;
const FILES = {
  ...exampleFiles('classic'),
  'src/workflows/a-plan/workflow.md': '---\nname: a-plan-trip-abroad\ndescription: Far\n---\n\nAsk.\n',
  'src/workflows/odd/workflow.md': `---\nname: ${JSON.stringify(MARKUP)}\ndescription: Odd\n---\n\nAsk.\n`,
};

let browser: Browser;
beforeAll(async () => {
  const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
});
afterAll(() => browser?.close());

async function openMap({ asEditor = false, colorScheme = 'light' } = {}) {
  const project = tempFolder(FILES);
  expect(project.run(['graph', '--format', 'html', '--output', 'map.html']).status).toBe(0);
  const page = await browser.newPage({ viewport: { width: 640, height: 800 }, colorScheme });
  const [url, mishaps, posted] = [pathToFileURL(project.path('map.html')).href, [], []];
  page.on('pageerror', (error) => mishaps.push(error.message));
  page.on('dialog', (dialog) => mishaps.push(dialog.message()));
  page.on('request', (request) => request.url() === url || mishaps.push(request.url()));
  if (asEditor) {
    await page.exposeFunction('post', (place) => posted.push(place));
    await page.addInitScript('window.acquireVsCodeApi = () => ({ postMessage: window.post })');
  }
  await page.goto(url);
  onTestFinished(async () => {
    await page.close();
    expect(mishaps).toEqual([]);
  });
  return {
    page,
    posted,
    title: () => page.textContent('h1'),
    box: (name) => page.locator('main .box', { hasText: name }),
  };
}

test('opens fitted on the whole module, and a click shows the steps of a skill', async () => {
  const { page, title, box } = await openMap();
  const overflow = () =>
    page.$eval('main', (main) => main.scrollWidth - main.clientWidth + main.scrollHeight - main.clientHeight);
  expect([await title(), await overflow()]).toEqual(['trip', 0]);
  await box(/^plan-trip/)
    .first()
    .click();
  expect([await title(), await box('step-0').count(), await overflow()]).toEqual(['plan-trip', 3, 0]);
  expect(await page.textContent('#legend')).toContain('start');
  for (let times = 0; times < 5; times += 1) await page.keyboard.press('+');
  expect(await overflow()).toBeGreaterThan(0);
  await page.click('#fit');
  expect(await overflow()).toBe(0);
  await page.click('#back');
  expect(await title()).toBe('trip');
});

test('finds a step by a part of its name, and works from the keyboard alone', async () => {
  const { page, title, posted } = await openMap({ asEditor: true });
  await page.keyboard.press('/');
  await page.keyboard.type('WISH');
  expect(await page.locator('#results button').allTextContents()).toEqual(['plan-trip › step-01-wishes']);
  expect(await page.locator('main .box.found').first().textContent()).toContain('plan-trip');
  for (const key of ['Enter', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await expect.poll(() => posted).toEqual([{ file: SECOND, line: 1 }]);
  await page.keyboard.press('Escape');
  expect(await title()).toBe('trip');
  await page.keyboard.press('Enter');
  expect(await title()).toBe('plan-trip');
});

test('opens the skill whose name is typed whole, and not a longer one that holds it', async () => {
  const { page, title } = await openMap();
  await page.fill('#search', 'plan-trip');
  expect(await page.locator('#results button').count()).toBe(2);
  await page.keyboard.press('Enter');
  expect(await title()).toBe('plan-trip');
});

test('shows a name full of markup as text', async () => {
  const { page, title, box } = await openMap();
  expect(await box('onerror').count()).toBe(1);
  await page.fill('#search', 'onerror');
  expect(await page.textContent('#results')).toBe(MARKUP);
  await page.keyboard.press('Enter');
  expect([await title(), await page.locator('img').count()]).toEqual([MARKUP, 0]);
});

test("follows the system's theme, and switches it on request", async () => {
  const { page } = await openMap({ colorScheme: 'dark' });
  const background = () => page.$eval('body', (body) => getComputedStyle(body).backgroundColor);
  expect(await background()).toBe('rgb(22, 24, 29)');
  await page.click('#theme');
  expect(await background()).toBe('rgb(255, 255, 255)');
});
