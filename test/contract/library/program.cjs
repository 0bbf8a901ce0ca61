// A user's script. It prints what the library says about a project, and applies a plan there.
const { applyPlan, diskTree, inspect, lintFolder, reviewPlan } = require('bmad-lint');

async function main(folder, plan) {
  const report = await lintFolder(folder);
  const change = await lintFolder(folder, { base: 'HEAD~', all: true });
  const inspection = inspect(diskTree(folder));
  const review = await reviewPlan(folder, plan);
  const asked = await applyPlan(folder, plan);
  const applied = await applyPlan(folder, plan, { yes: true, bump: 'minor' });
  console.log(JSON.stringify({ report, change, inspection, review, asked, applied }));
}

main(...process.argv.slice(2));
