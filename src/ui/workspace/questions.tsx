import { Fragment, type ReactNode } from 'react';
import { create } from 'zustand';
import { randomId } from '../../host/random-id.ts';

const useQuestions = create<readonly { readonly id: string; readonly dialog: ReactNode }[]>(() => []);

/** Shows a dialog, after any that are waiting, until it is answered. No answer means that it was cancelled. */
export function ask<Answer>(
  render: (answer: (value?: Answer) => void) => ReactNode,
): Promise<Answer | undefined> {
  const id = randomId();
  return new Promise((resolve) => {
    const dialog = render((value) => {
      useQuestions.setState((waiting) => waiting.filter((question) => question.id !== id), true);
      resolve(value);
    });
    useQuestions.setState((waiting) => [...waiting, { id, dialog }], true);
  });
}

export function Questions(): ReactNode {
  const [first] = useQuestions();
  return first && <Fragment key={first.id}>{first.dialog}</Fragment>;
}
