// Writes docs/glossary.md from the page's own glossary.
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { GLOSSARY } from '../www/ui/glossary/glossary.ts';
import { glossaryText } from '../www/ui/glossary/text.ts';

export function glossaryAsMarkdown(): string {
  const tables = Object.entries(GLOSSARY).flatMap(([group, terms]) => [
    `\n## ${glossaryText.groups[group as keyof typeof GLOSSARY]}\n`,
    '| Term | Means |\n|---|---|',
    ...terms.map(({ en: [name, , meaning] }) => `| ${name} | ${meaning} |`),
  ]);
  const opening = 'In the page, tap any of these for its meaning. [The mathematics](mathematics.md) has the formulas.';
  return ['<!-- Written by npm run glossary, from www/ui/glossary/. -->\n# Glossary\n', opening, ...tables, ''].join(
    '\n',
  );
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync('docs/glossary.md', glossaryAsMarkdown());
