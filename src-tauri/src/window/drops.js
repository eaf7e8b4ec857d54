/* exported drop */
function drop({ files, at }) {
  const dataTransfer = new DataTransfer();
  for (const { name, type, data } of files) {
    const bytes = Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0));
    dataTransfer.items.add(new File([bytes], name, { type }));
  }
  const target = document.elementFromPoint(at.x, at.y) ?? document.body;
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}
