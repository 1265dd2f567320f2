import { Fragment, type ReactElement, type ReactNode } from 'react';
import { LANGUAGE_LABELS } from '../../catalog/function-definition.ts';
import { runCommand } from '../commands/run-command.ts';
import { Menu, MenuItem, MenuSeparator } from '../design/menu.tsx';
import { useTemplates } from '../dialect/use-dialect.ts';
import { insertTemplate } from './insert-template.ts';

export function NewFunctionMenu({ trigger }: { readonly trigger: ReactElement }): ReactNode {
  return (
    <Menu trigger={trigger}>
      <Templates />
    </Menu>
  );
}

function Templates(): ReactNode {
  return useTemplates().map((template, index, templates) => {
    const { name, language, variant } = template;
    return (
      <Fragment key={name}>
        {index > 0 && language !== templates[index - 1]!.language && <MenuSeparator />}
        <MenuItem onSelect={() => void runCommand({ run: () => insertTemplate(template) })}>
          {LANGUAGE_LABELS[language]} {variant}
        </MenuItem>
      </Fragment>
    );
  });
}
