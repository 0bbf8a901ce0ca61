import type { Files } from '../../src/tree/index.js';
import { lines } from '../examples.js';

export const V4_PACK: Files = {
  'trip/config.yaml': lines(
    'name: trip',
    'version: 1.0.0',
    'short-title: Trips',
    'description: Plans journeys by rail',
    'slashPrefix: trip',
  ),
  'trip/tasks/trip-plan-route.md': lines('# Plan a Route', '', 'Ask where to.'),
};

export function v4Agent(id: string, command: string): Files {
  return {
    'trip/agents/guide.md': lines(
      '# guide',
      '',
      '```yaml',
      `agent: { name: Atlas, id: ${id}, title: Travel Guide }`,
      'persona: { role: A travel planner who has crossed Europe by rail and knows what a day can hold }',
      'commands:',
      `  - ${command}`,
      'dependencies:',
      '  tasks: [trip-plan-route.md]',
      '```',
    ),
  };
}
