/* exported drop */
function drop({ files, at }) {
  const dataTransfer = new DataTransfer();
  for (const { name, type, data } of files) {
    const binary = atob(data);
    // `Uint8Array.from` would first make a list with eight bytes for each one.
    const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
    dataTransfer.items.add(new File([bytes], name, { type }));
  }
  const target = document.elementFromPoint(at.x, at.y) ?? document.body;
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}
