// Places in the classic fixture, and ways to break it.
export const STEPS = 'src/workflows/plan-trip/steps';
export const FIRST = `${STEPS}/step-01-wishes.md`;
export const SECOND = `${STEPS}/step-02-route.md`;
export const LAST = `${STEPS}/step-03-itinerary.md`;
export const TEMPLATE = 'src/workflows/plan-trip/templates/itinerary-template.md';

/** A line that orders the agent to load a file that is not there. */
export const breakage = (name) => `\nRead fully and follow \`./${name}.md\`.\n`;
export const OLD_FAULT = breakage('old');

const moduleWith = (code, body) => ({
  [`${code}/module.yaml`]: `code: ${code}\nname: ${code}\ndescription: Books a part of the trip\n`,
  [`${code}/workflows/book/workflow.md`]: `---\nname: book-${code}\ndescription: Books it. Use when the dates are set.\n---\n\n# Book\n\n${body}\n`,
});

/** A second module, which uses the fixture's template. */
export const HOTEL_MODULE = moduleWith(
  'hotel',
  'Read fully and follow `{project-root}/_bmad/trip/workflows/plan-trip/templates/itinerary-template.md`.',
);

/** A module that has nothing to do with the others. */
export const FERRY_MODULE = moduleWith('ferry', 'Ask for the dates.');
