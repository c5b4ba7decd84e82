type Cell = string | number | boolean;

/** One line for each record. A nested `{ klDataK: { value, kind } }` gives the columns kl_data_k and kl_data_k_kind. */
export function toCsv(records: object[]): string {
  const rows = records.map((record) => new Map(cellsOf(record, '')));
  const columns = [...new Set(rows.flatMap((row) => [...row.keys()]))];
  const lines = [columns, ...rows.map((row) => columns.map((column) => row.get(column)))];
  const texts = lines.map(csvLine);
  return markFor(texts) + texts.join('');
}

/**
 * What a file with these texts starts with. Without a byte order mark, Excel misreads anything but ASCII. With one, some
 * other programs misread the first column's name, so it is there only when it is needed.
 */
export function markFor(texts: string[]): string {
  return texts.some((text) => /\P{ASCII}/u.test(text)) ? '\uFEFF' : '';
}

export function csvLine(cells: (Cell | undefined)[]): string {
  return `${cells.map(written).join(',')}\r\n`;
}

function cellsOf(value: unknown, column: string): [string, Cell][] {
  if (value === undefined || value === null) return [];
  if (Array.isArray(value)) return [[column, value.map(String).join(' ')]];
  if (typeof value !== 'object') return [[column, value as Cell]];
  return Object.entries(value).flatMap(([name, part]) => {
    const ending = name === 'value' ? '' : name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
    return cellsOf(part, [column, ending].filter(Boolean).join('_'));
  });
}

function written(cell: Cell | undefined): string {
  if (typeof cell !== 'string') return Number.isNaN(cell) ? '' : String(cell ?? '');
  // A spreadsheet would run text that starts like a formula.
  const text = /^\s*[=+\-@]/.test(cell) && Number.isNaN(Number(cell)) ? `'${cell}` : cell;
  return /[",;\s]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
