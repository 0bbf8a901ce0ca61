import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exampleFiles } from '../support/plans.js';
import { REPOSITORY, tempFolder } from '../support/project.js';

const STEPS = 'src/trip-plan/steps';

test("the README's picture is what graph draws today, and `vitest --update` draws it again", async () => {
  const files = exampleFiles('skills');
  const project = tempFolder({
    ...files,
    [`${STEPS}/step-03-itinerary.md`]: `${files[`${STEPS}/step-03-itinerary.md`]}
[C] Continue [R] Route

- If R, read fully and follow \`./step-02-route.md\`.
- If C, read fully and follow \`./step-04-book.md\`.
`,
    [`${STEPS}/step-04-book.md`]:
      '# Step 4: Book\n\nInvoke the `trip-pack` skill.\n\nRead fully and follow `./step-05-pay.md`.\n',
  });
  const { stdout } = project.run(['graph', 'skill:trip-plan', '--format', 'svg']);
  expect(stdout).toContain('step-05-pay');
  await expect(stdout).toMatchFileSnapshot(join(REPOSITORY, 'docs/map.svg'));
});
