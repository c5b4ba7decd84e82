export function download(name: string, contents: Blob | Uint8Array | string): void {
  const href = URL.createObjectURL(contents instanceof Blob ? contents : new Blob([contents as BlobPart]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // The browser reads it only once the user has said where it should go.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}
