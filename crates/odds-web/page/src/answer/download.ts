/** Hands the player a file. */
export function download(name: string, contents: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(contents);
  link.download = name;
  link.click();
  // Safari reads the address some time after the click.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Without a byte-order mark, Excel in Japan reads a CSV file as Shift_JIS. */
export function downloadCsv(name: string, csv: string): void {
  download(name, new Blob(["\uFEFF", csv], { type: "text/csv" }));
}
