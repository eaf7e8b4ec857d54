// The changed files as the flat rows of a tree, for a virtual list.

import type { Part, ReviewFile } from "../backend";
import { keyOf } from "./notes";

export type TreeRow =
  | { key: string; part: Part; count: number }
  | { key: string; folder: string; depth: number; open: boolean }
  | { key: string; file: ReviewFile; name: string; depth: number };

interface Folder {
  folders: Map<string, Folder>;
  files: [string, ReviewFile][];
}

function grow(files: ReviewFile[]): Folder {
  const root: Folder = { folders: new Map(), files: [] };
  for (const file of files) {
    const names = file.path.split("/").filter(Boolean);
    let folder = root;
    for (const name of names.slice(0, -1)) {
      const inner = folder.folders.get(name) ?? { folders: new Map(), files: [] };
      folder.folders.set(name, inner);
      folder = inner;
    }
    folder.files.push([names.at(-1) ?? "", file]);
  }
  return root;
}

/** A folder that holds only one other shares its row. */
export function treeOf(files: ReviewFile[], folded: Record<string, boolean>): TreeRow[] {
  const rows: TreeRow[] = [];
  const walk = ({ folders, files }: Folder, above: string, depth: number) => {
    for (let [name, folder] of folders) {
      for (
        let only;
        folder.files.length === 0 && folder.folders.size === 1 && ([only] = folder.folders) && only;
      ) {
        [name, folder] = [`${name}/${only[0]}`, only[1]];
      }
      const key = `${above}/${name}`;
      rows.push({ key, folder: name, depth, open: !folded[key] });
      if (!folded[key]) walk(folder, key, depth + 1);
    }
    for (const [name, file] of files) rows.push({ key: keyOf(file), file, name, depth });
  };
  for (const part of ["whole", "unstaged", "staged"] as const) {
    const members = files.filter((file) => file.part === part);
    if (members.length > 0 && part !== "whole") rows.push({ key: part, part, count: members.length });
    walk(grow(members), part, 0);
  }
  return rows;
}

export const inTreeOrder = (files: ReviewFile[]) =>
  treeOf(files, {}).flatMap((row) => ("file" in row ? row.file : []));
