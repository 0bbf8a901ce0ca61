// What BMAD's own modules provide, in any release from 6.0 to 6.12. A module that is developed on its own may call these.

export interface OfficialModule {
  readonly code: string;
  readonly skills: readonly string[];
  /** As a classic team lists them. */
  readonly agents: readonly string[];
  readonly settings: readonly string[];
}

function official(code: string, names: { skills: string; agents?: string; settings?: string }): OfficialModule {
  const words = (text = ''): string[] => text.match(/\S+/g) ?? [];
  return { code, skills: words(names.skills), agents: words(names.agents), settings: words(names.settings) };
}

const CORE = official('core', {
  skills: `bmad-advanced-elicitation bmad-brainstorming bmad-customize bmad-deep-recon bmad-distillator
      bmad-editorial-review bmad-editorial-review-prose bmad-editorial-review-structure bmad-forge-idea
      bmad-help bmad-index-docs bmad-init bmad-party-mode bmad-review bmad-review-adversarial-general
      bmad-review-edge-case-hunter bmad-review-verification-gap bmad-shard-doc`,
  agents: 'bmad-master',
  settings: 'communication_language document_output_language output_folder project_name user_name',
});

export const OFFICIAL_MODULES: readonly OfficialModule[] = [
  CORE,
  official('bmm', {
    skills: `bmad-agent-analyst bmad-agent-architect bmad-agent-dev bmad-agent-pm bmad-agent-qa
      bmad-agent-quick-flow-solo-dev bmad-agent-sm bmad-agent-tech-writer bmad-agent-ux-designer
      bmad-architecture bmad-build bmad-build-auto bmad-check-implementation-readiness bmad-checkpoint-preview
      bmad-code-review bmad-correct-course bmad-create-architecture bmad-create-epics-and-stories
      bmad-create-prd bmad-create-product-brief bmad-create-story bmad-create-ux-design bmad-dev-auto
      bmad-dev-story bmad-document-project bmad-domain-research bmad-edit-prd bmad-generate-project-context
      bmad-investigate bmad-market-research bmad-prd bmad-prfaq bmad-product-brief bmad-product-brief-preview
      bmad-project-context bmad-qa-generate-e2e-tests bmad-quick-dev bmad-quick-dev-new-preview
      bmad-quick-flow bmad-quick-spec bmad-retrospective bmad-spec bmad-sprint-planning bmad-sprint-status
      bmad-technical-research bmad-ux bmad-validate-prd bmad-walkthrough`,
    agents: 'analyst architect dev pm qa quick-flow-solo-dev sm tea tech-writer ux-designer',
    settings: 'implementation_artifacts planning_artifacts project_knowledge user_skill_level',
  }),
  official('bmb', {
    skills: 'bmad-agent-builder bmad-bmb-setup bmad-eval-runner bmad-module-builder bmad-workflow-builder',
    agents: 'agent-builder module-builder workflow-builder',
    settings: 'bmad_builder_output_folder bmad_builder_reports bmb_creations_output_folder',
  }),
  official('cis', {
    skills: `bmad-cis-agent-brainstorming-coach bmad-cis-agent-creative-problem-solver
      bmad-cis-agent-design-thinking-coach bmad-cis-agent-innovation-strategist
      bmad-cis-agent-presentation-master bmad-cis-agent-storyteller bmad-cis-design-thinking
      bmad-cis-innovation-strategy bmad-cis-problem-solving bmad-cis-storytelling`,
    agents: `brainstorming-coach creative-problem-solver design-thinking-coach innovation-strategist
      presentation-master storyteller`,
    settings: 'visual_tools',
  }),
  official('tea', {
    skills: `bmad-tea bmad-teach-me-testing bmad-testarch-atdd bmad-testarch-automate bmad-testarch-ci
      bmad-testarch-framework bmad-testarch-nfr bmad-testarch-test-design bmad-testarch-test-review
      bmad-testarch-trace`,
    agents: 'tea',
    settings: `ci_platform risk_threshold tea_browser_automation tea_capability_probe tea_execution_mode tea_pact_mcp
      tea_use_pactjs_utils tea_use_playwright_utils test_artifacts test_design_output test_framework
      test_review_output test_stack_type trace_output`,
  }),
  official('gds', {
    skills: `gds-agent-game-architect gds-agent-game-designer gds-agent-game-dev gds-agent-game-qa
      gds-agent-game-scrum-master gds-agent-game-solo-dev gds-agent-tech-writer gds-brainstorm-game
      gds-check-implementation-readiness gds-code-review gds-correct-course gds-create-epics-and-stories
      gds-create-game-brief gds-create-gdd gds-create-narrative gds-create-story gds-create-ux-design
      gds-dev-story gds-document-project gds-domain-research gds-e2e-scaffold gds-game-architecture
      gds-generate-project-context gds-performance-test gds-playtest-plan gds-quick-dev
      gds-quick-dev-new-preview gds-quick-spec gds-retrospective gds-sprint-planning gds-sprint-status
      gds-test-automate gds-test-design gds-test-framework gds-test-review`,
    agents: 'game-architect game-designer game-dev game-qa game-scrum-master game-solo-dev',
    settings: 'game_dev_experience primary_platform sprint_artifacts',
  }),
  official('wds', {
    skills: `wds-0-alignment-signoff wds-0-project-setup wds-1-project-brief wds-2-trigger-mapping wds-3-scenarios
      wds-4-ux-design wds-5-agentic-development wds-6-asset-generation wds-7-design-system
      wds-8-product-evolution wds-agent-freya-ux wds-agent-mimir-builder wds-agent-saga-analyst`,
    settings: 'design_artifacts design_experience design_system_mode methodology_version product_languages',
  }),
  official('automator', {
    skills: 'bmad-story-automator bmad-story-automator-review',
  }),
  official('bmad-loop', {
    skills: 'bmad-loop-setup',
  }),
];

/** The core and the expansion packs that BMAD 4 ships. */
export const OFFICIAL_PACKS: readonly string[] = [
  'bmad-core',
  'bmad-2d-phaser-game-dev',
  'bmad-2d-unity-game-dev',
  'bmad-creative-writing',
  'bmad-godot-game-dev',
  'bmad-infrastructure-devops',
];

/** Every install has these. */
export const CORE_SKILLS: ReadonlySet<string> = new Set(CORE.skills);
/** Every module can use these, whether or not the core module is there to be read. */
export const CORE_VARIABLES: readonly string[] = CORE.settings;

export const OFFICIAL_SKILLS: ReadonlyMap<string, OfficialModule> = new Map(
  OFFICIAL_MODULES.flatMap((module) => module.skills.map((name) => [name, module])),
);
/** BMM's build skills read these by their short token, which halts the renderer unless the name is unique. */
export const SETTINGS_READ_BY_BMM: readonly string[] = [
  'implementation_artifacts',
  'planning_artifacts',
  'user_skill_level',
];
/** The agents that BMM 6.12 writes into `config.toml`. */
export const BMM_ROSTER: readonly string[] = ['analyst', 'architect', 'dev', 'pm', 'ux-designer'].map(
  (name) => `bmad-agent-${name}`,
);
export const OFFICIAL_SETTINGS: readonly string[] = OFFICIAL_MODULES.flatMap(({ settings }) => settings);
