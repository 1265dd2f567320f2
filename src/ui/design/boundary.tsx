import { TriangleAlert } from 'lucide-react';
import { type ReactNode, Suspense } from 'react';
import { ErrorBoundary, type FallbackProps } from 'react-error-boundary';
import { messageOf } from '../../host/host.ts';
import { Button } from './button.tsx';
import { EmptyState } from './empty-state.tsx';

function Crash({ error, resetErrorBoundary }: FallbackProps): ReactNode {
  const actions = (
    <>
      <Button onClick={() => resetErrorBoundary()}>Try again</Button>
      {/* A browser does not fetch a module again once it has failed. */}
      <Button onClick={() => location.reload()}>Reload the page</Button>
    </>
  );
  return (
    <EmptyState icon={TriangleAlert} title="This part of the page failed" action={actions}>
      <span role="alert">{messageOf(error)}</span>
    </EmptyState>
  );
}

/** Keeps a crash, or a lazy component that is loading or fails to, from taking the page with it. */
export function Boundary({ children }: { readonly children: ReactNode }): ReactNode {
  return (
    <ErrorBoundary FallbackComponent={Crash}>
      <Suspense>{children}</Suspense>
    </ErrorBoundary>
  );
}
