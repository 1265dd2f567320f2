import type { ReactNode } from 'react';
import type { Trace } from '../../engine/observation.ts';
import report from '../design/report.module.css';
import { ScrollRegion } from '../design/scroll-region.tsx';
import styles from './trace.module.css';

interface CallTableProps {
  readonly trace: Trace;
  readonly functionId: number | undefined;
}

export function CallTable({ trace: { events }, functionId }: CallTableProps): ReactNode {
  const calls = [...events.entries()].filter(
    ([, event]) => functionId === undefined || event.functionId === functionId,
  );
  const anyPrinted = calls.some(([, { printed }]) => printed.length > 0);
  return (
    <ScrollRegion label="Calls">
      <table className={report.table}>
        <thead>
          <tr>
            <th className={report.number}>Call</th>
            <th>Function</th>
            <th>Arguments</th>
            <th>Result</th>
            {anyPrinted && <th>Printed</th>}
          </tr>
        </thead>
        <tbody className={styles.calls}>
          {calls.map(([index, { name, action, arguments: args, value, error, printed }]) => (
            <tr key={index} data-failed={error !== undefined}>
              <td className={report.number}>{index + 1}</td>
              <td>
                <code>{name}</code> {action !== 'call' && <span className={report.muted}>{action}</span>}
              </td>
              <td>
                <samp>{args.join(', ')}</samp>
              </td>
              <td>
                <samp>{error ?? value}</samp>
              </td>
              {anyPrinted && (
                <td>
                  <samp>{printed.join('\n')}</samp>
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </ScrollRegion>
  );
}
