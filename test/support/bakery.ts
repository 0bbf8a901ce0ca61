// A classic module with one of each thing that a migration has to carry.
const AT = '{project-root}/_bmad/bake';

export const BAKERY = {
  'README.md': '# Bakery\n\nStart with [the baker](src/agents/baker.agent.yaml).\n',
  'src/module.yaml': `code: bake
name: Bakery
description: Plans and prices a day's baking

# Where the plans go
bake_folder:
  prompt: Where should plans be saved?
  default: "{output_folder}/baking"
  result: "{project-root}/{value}"
`,
  'src/module-help.csv': `module,phase,name,code,sequence,workflow-file,command,required,agent,options,description,output-location,outputs
bake,1-morning,Plan the Day,PD,10,_bmad/bake/workflows/plan-day/workflow.yaml,bmad-bake-plan-day,true,baker,,"Decide what to bake, and when",bake_folder,plan
bake,1-morning,Price Loaves,PL,20,_bmad/bake/workflows/price/workflow.md,bmad-bake-price,false,baker,,Work out the prices,bake_folder,prices
`,
  'src/teams/shop.yaml': 'bundle:\n  name: Shop\nagents:\n  - baker\n',
  'src/agents/baker.agent.yaml': `# Up at four.
agent:
  metadata:
    id: _bmad/bake/agents/baker.md
    name: Zoë
    title: Head Baker
    icon: 🥖
    module: bake
    hasSidecar: true
  persona:
    role: Baker of "slow" bread
    identity: |
      Learned the trade in a mill town.
      Keeps notes in C:\\ovens.
    communication_style: Short sentences.
    principles: |
      - Weigh everything.
      - Never hurry a dough.
  critical_actions:
    - Load {project-root}/_bmad/_memory/baker-sidecar/memories.md
  prompts:
    - id: starter
      content: |
        Ask how the starter smells.
        Look up the answer in ${AT}/data/flours.csv.
  menu:
    - trigger: PD or fuzzy match on plan-day
      workflow: "${AT}/workflows/plan-day/workflow.yaml"
      description: "[PD] Plan the day"
    - trigger: PL or fuzzy match on price
      exec: "${AT}/workflows/price/workflow.md"
      data: "${AT}/data/flours.csv"
      description: "[PL] Price the loaves"
    - trigger: ST or fuzzy match on starter
      action: "#starter"
      description: "[ST] Check the starter"
    - trigger: PM or fuzzy match on party-mode
      exec: "{project-root}/_bmad/core/workflows/party-mode/workflow.md"
      description: "[PM] Ask everyone"
`,
  'src/agents/baker-sidecar/memories.md': '# Memories\n',
  'src/agents/clerk.md': `---
name: clerk
description: Shop Clerk
---

\`\`\`xml
<agent id="clerk.agent.yaml" name="Imre" title="Shop Clerk" icon="🧾">
<activation critical="MANDATORY">
  <step n="1">Load persona from this current agent file (already in context)</step>
  <step n="2">Count the till before you speak</step>
  <rules>
    <r>Never round a price up.</r>
  </rules>
</activation>
<persona>
  <role>Clerk &amp; cashier</role>
  <identity>Knows every regular.</identity>
  <communication_style>Cheerful.</communication_style>
  <principles>- Give a receipt.</principles>
</persona>
<menu>
  <item cmd="*price" exec="${AT}/workflows/price/workflow.md">Price the loaves</item>
</menu>
</agent>
\`\`\`
`,
  'src/workflows/plan-day/workflow.yaml': `name: plan-day
description: Plans a day's baking
config_source: "${AT}/config.yaml"
bake_folder: "{config_source}:bake_folder"
installed_path: "${AT}/workflows/plan-day"
instructions: "{installed_path}/instructions.md"
template: "{installed_path}/template.md"
validation: "{installed_path}/checklist.md"
# Kept for all workflows
flours: "${AT}/data/flours.csv"
default_output_file: "{bake_folder}/plan.md"
web_bundle:
  name: plan-day
`,
  'src/workflows/plan-day/instructions.md': `<critical>The workflow execution engine is governed by: {project-root}/_bmad/core/tasks/workflow.xml</critical>
<critical>You MUST have already loaded and processed: {installed_path}/workflow.yaml</critical>

<workflow>
<step n="1" goal="Choose the loaves">
  <ask>Which loaves are on order?</ask>
  <template-output>loaves</template-output>
</step>
<step n="2" goal="Time the ovens">
  <invoke-task>${AT}/tasks/scale-recipe.md</invoke-task>
  <template-output>ovens</template-output>
  <invoke-workflow>${AT}/workflows/price/workflow.md</invoke-workflow>
</step>
</workflow>
`,
  'src/workflows/plan-day/template.md': '# Plan\n\n{{loaves}}\n\n{{ovens}}\n',
  'src/workflows/plan-day/checklist.md': '- [ ] No oven is used twice at once.\n',
  'src/workflows/price/workflow.md': `---
name: price
description: Prices each loaf. Use when the user asks what to charge.
---

# Price the Loaves

Read fully and follow \`${AT}/workflows/price/steps/step-01-costs.md\`.
`,
  'src/workflows/price/steps/step-01-costs.md': `---
name: step-01-costs
flourFile: '../../../data/flours.csv'
---

# Step 1: Costs

Load {flourFile}, add up the costs, and HALT until the user agrees.
`,
  'src/tasks/scale-recipe.md': '# Scale a Recipe\n\nMultiply each weight by the number of loaves.\n',
  'src/data/flours.csv': 'flour,price\nrye,2\n',
};
