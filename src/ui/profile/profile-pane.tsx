import type { ReactNode } from 'react';
import { Button } from '../design/button.tsx';
import report from '../design/report.module.css';
import { ObserveButtons } from '../run/observe-buttons.tsx';
import { CompareView } from './compare-view.tsx';
import { useProfile } from './profile-store.ts';
import { ProfileView } from './profile-view.tsx';

export default function ProfilePane(): ReactNode {
  const comparing = useProfile((state) => state.comparing);
  const mode = (label: string, wanted: boolean): ReactNode => (
    <Button
      variant="quiet"
      aria-pressed={comparing === wanted}
      onClick={() => useProfile.setState({ comparing: wanted })}
    >
      {label}
    </Button>
  );
  return (
    <div className={report.pane}>
      <div className={report.bar}>
        {mode('Calls', false)}
        {mode('Compare functions', true)}
        {!comparing && (
          <div className={report.end}>
            <ObserveButtons observation="profile" />
          </div>
        )}
      </div>
      {comparing ? <CompareView /> : <ProfileView />}
    </div>
  );
}
