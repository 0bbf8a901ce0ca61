// The table of each format's `Editing`.

import { BMOD_EDITING } from './bmod/editing.js';
import { CLASSIC_EDITING, COMPILED_AGENT_EDITING, YAML_AGENT_EDITING } from './classic/editing.js';
import { CODEMACHINE_EDITING } from './codemachine/editing.js';
import type { AgentEditing, Editing } from './editing.js';
import type { Agent, Module } from './model.js';
import type { Layout } from './public-types.js';
import { MARKDOWN_AGENT_EDITING, REGISTRY_EDITING } from './registry/editing.js';
import { SKILL_AGENT_EDITING, SKILLS_EDITING } from './skills/editing.js';
import { V4_AGENT_EDITING, V4_EDITING } from './v4/editing.js';

/** Each entry gives only its differences from the classic format. None is computed, so a bundler can drop them. */
const MODULES: Readonly<Record<Layout, Partial<Editing>>> = {
  bmod: BMOD_EDITING,
  skills: SKILLS_EDITING,
  classic: CLASSIC_EDITING,
  v4: V4_EDITING,
  registry: REGISTRY_EDITING,
  codemachine: CODEMACHINE_EDITING,
};

const AGENTS: Readonly<Record<Agent['form'], AgentEditing>> = {
  skill: SKILL_AGENT_EDITING,
  yaml: YAML_AGENT_EDITING,
  compiled: COMPILED_AGENT_EDITING,
  v4: V4_AGENT_EDITING,
  markdown: MARKDOWN_AGENT_EDITING,
};

/** A skill in a module of an older format is edited as skills are. */
export function editingOf({ layout }: Module, isSkill: boolean = false): Editing {
  return { ...CLASSIC_EDITING, ...MODULES[isSkill && MODULES[layout].workflowShape !== 'skill' ? 'skills' : layout] };
}

/** Whether a component fits the other module as it is, since a move does not convert between formats. */
export function canMove(from: Module, to: Module, isSkill: boolean): boolean {
  const [{ membership }, home] = [editingOf(from), editingOf(to)];
  const fits = isSkill && home.takes.includes('skill') && home.membership === membership;
  return from.installed === to.installed && (from.layout === to.layout || fits);
}

export function agentEditingOf({ form }: Pick<Agent, 'form'>): AgentEditing {
  return AGENTS[form];
}
