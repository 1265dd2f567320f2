import type { CheckResult } from '../checks/properties/check-result.ts';
import { printable } from './terminal.ts';
import { indented, mark, verdictText } from './test-output.ts';

/** One function's checks, as text for people. */
export function checkReport(results: readonly CheckResult[], verbose: boolean): string {
  const lines = results.flatMap(({ status, title, message, failure, findings, cases = [] }) => {
    const details = [
      ...(failure ? [verdictText({ failure })] : []),
      ...cases
        .filter(({ tone }) => verbose || tone === 'doubt')
        .map(({ call, outcome, note }) => `${call} → ${outcome}${note ? `  (${note})` : ''}`),
      ...findings.flatMap((finding) => [
        finding.call,
        indented(verdictText(finding), 2),
        ...(finding.test ? [`  -- test: ${finding.test}`] : []),
      ]),
    ];
    return [
      `  ${mark(status)} ${printable(`${title}: ${message}`)}`,
      ...details.map((text) => indented(printable(text), 6)),
    ];
  });
  return lines.join('\n');
}
