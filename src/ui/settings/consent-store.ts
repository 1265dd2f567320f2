import { create } from 'zustand';
import type { SupervisorOptions } from '../../engine/supervisor.ts';

type DownloadRequest = Parameters<NonNullable<SupervisorOptions['confirmDownload']>>[0];

interface Question extends DownloadRequest {
  readonly resolve: (allowed: boolean) => void;
}

/** An answer counts for its one question. None is stored, so no link or workspace can carry one. */
export const useConsent = create<{ readonly question: Question | undefined }>(() => ({
  question: undefined,
}));

export function askConsent(request: DownloadRequest): Promise<boolean> {
  answerConsent(false);
  return new Promise((resolve) => useConsent.setState({ question: { ...request, resolve } }));
}

export function answerConsent(allowed: boolean): void {
  useConsent.getState().question?.resolve(allowed);
  useConsent.setState({ question: undefined });
}
