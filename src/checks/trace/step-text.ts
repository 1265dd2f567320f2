// A merge tree in words. Steps are numbered from 1 within their tree.
import type { Trace, TraceAction } from '../../engine/observation.ts';
import type { MergeTree } from './merge-trees.ts';

export const ACTION_MEANINGS: Readonly<Record<TraceAction, string>> = {
  call: 'Calls the function.',
  create: 'Starts a state that has seen no rows.',
  accumulate: 'Adds one row to the state.',
  retract: 'Takes one row back out of the state.',
  merge: 'Joins two states into one for the rows of both.',
  copy: 'Copies a state that other frames of the window may share. The steps before it ran only once.',
  serialise: 'Sends the state as if to another machine.',
  finish: 'Turns the state into the result.',
};

export function stepNumber(tree: MergeTree, step: number): number {
  return tree.steps.indexOf(step) + 1;
}

/** What a step is given besides its own state: a row's arguments, or the two steps that it merges. */
export function operandText({ events }: Trace, tree: MergeTree, step: number): string {
  const event = events[step]!;
  if (event.action === 'merge')
    return `steps ${event.inputs.map((input) => stepNumber(tree, input)).join(' and ')}`;
  return event.arguments.join(', ');
}

export function stepSentence(trace: Trace, tree: MergeTree, step: number): string {
  const { action, value, error } = trace.events[step]!;
  const deed = `${action} ${operandText(trace, tree, step)}`.trim();
  const outcome = error === undefined ? `gives ${value}` : `fails: ${error}`;
  return `Step ${stepNumber(tree, step)}: ${deed} ${outcome}`;
}
