import { FilePen, RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { optionsPathOf } from '../../workspace/import/formats.ts';
import type { ImportOptions } from '../../workspace/import/options.ts';
import type { Preview } from '../../workspace/import/preview.ts';
import { ENCODINGS } from '../../workspace/import/text.ts';
import { IconButton } from '../design/button.tsx';
import { Select } from '../design/fields.tsx';
import { deletePath } from '../files/file-actions.ts';
import { openFile } from '../workspace/workspace-store.ts';
import styles from './data-viewer.module.css';

type Setting = string | number | boolean;

interface Field {
  readonly option: 'sheet' | 'encoding' | 'separator' | 'skipLines' | 'header' | 'decimalMark' | 'dateOrder';
  readonly label: string;
  readonly settings: readonly (readonly [setting: Setting, label: string])[];
}

const FIELDS: readonly Field[] = [
  { option: 'encoding', label: 'Encoding', settings: Object.entries(ENCODINGS) },
  {
    option: 'separator',
    label: 'Separator',
    settings: [
      [',', 'Comma'],
      [';', 'Semicolon'],
      ['\t', 'Tab'],
      ['|', 'Bar'],
      ['none', 'None'],
    ],
  },
  {
    option: 'skipLines',
    label: 'Skip at top',
    settings: Array.from({ length: 21 }, (_, count) => [count, String(count)]),
  },
  {
    option: 'header',
    label: 'Header',
    settings: [
      [true, 'Yes'],
      [false, 'No'],
    ],
  },
  {
    option: 'decimalMark',
    label: 'Decimal mark',
    settings: [
      ['.', 'Point'],
      [',', 'Comma'],
    ],
  },
  {
    option: 'dateOrder',
    label: 'Dates',
    settings: [
      ['day-first', 'Day first'],
      ['month-first', 'Month first'],
    ],
  },
];

interface OptionFieldsProps {
  readonly path: string;
  readonly preview: Preview;
  /** Whether there is an options file. */
  readonly hasFile: boolean;
  readonly onChange: (options: ImportOptions) => void;
}

/** A field for each decision that reading this file took. Changing one writes the options file. */
export function OptionFields({
  path,
  preview: { options, findings },
  hasFile,
  onChange,
}: OptionFieldsProps): ReactNode {
  const inEffect = { ...findings.decided, ...options };
  const sheets: Field = {
    option: 'sheet',
    label: 'Sheet',
    settings: (findings.sheets ?? []).map((name) => [name, name]),
  };
  const fields = [sheets, ...FIELDS].filter(({ option }) => inEffect[option] !== undefined);
  if (fields.length === 0 && !hasFile) return null;
  return (
    <div className={styles.options}>
      {fields.map(({ option, label, settings }) => {
        const current = inEffect[option]!;
        const offered = settings.some(([setting]) => setting === current)
          ? settings
          : [...settings, [current, String(current)] as const];
        return (
          // biome-ignore lint/a11y/noLabelWithoutControl: `Select` is the control.
          <label key={option} className={styles.field}>
            {label}
            <Select
              value={JSON.stringify(current)}
              onChange={({ target }) => onChange({ [option]: JSON.parse(target.value) })}
            >
              {offered.map(([setting, text]) => (
                <option key={text} value={JSON.stringify(setting)}>
                  {text}
                </option>
              ))}
            </Select>
          </label>
        );
      })}
      {hasFile && (
        <span>
          <IconButton
            icon={FilePen}
            label="Edit the options file"
            onClick={() => openFile(optionsPathOf(path))}
          />
          <IconButton
            icon={RotateCcw}
            label="Forget these choices"
            onClick={() => deletePath(optionsPathOf(path))}
          />
        </span>
      )}
    </div>
  );
}
